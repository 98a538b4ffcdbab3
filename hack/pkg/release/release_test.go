package release_test

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/hack/pkg/release"
	"github.com/dais-platform/dais/internal/components"
)

const repositoryRoot = "../../.."

func TestRelease(t *testing.T) {
	log.SetOutput(GinkgoWriter)
	RegisterFailHandler(Fail)
	RunSpecs(t, "Release")
}

var _ = Describe("A release", func() {
	var host string
	BeforeEach(func() { host = startServer(registry.New(registry.Logger(log.Default()))) })

	// newRelease returns a release whose images are all in the test registry.
	newRelease := func(version string) release.Release {
		r := must(release.New(repositoryRoot, version, host+"/team", []string{"amd64", "arm64"}))
		r.RelatedImages = components.RelatedImages{"RELATED_IMAGE_RAY": host + "/ray:v1"}
		Expect(crane.Push(empty.Image, host+"/ray:v1")).To(Succeed())
		return r
	}
	getDigestReference := func(repository, tag string) string {
		return host + "/" + repository + "@" + must(crane.Digest(host+"/"+repository+":"+tag))
	}

	It("pushes images that reference each other by digest", func(ctx context.Context) {
		Expect(must(newRelease("1.0.0").PinRelatedImages(ctx)).Push(ctx, newStubCompiler())).To(Succeed())

		for _, architecture := range []string{"amd64", "arm64"} {
			operator := pullImage(host+"/team/dais:v1.0.0", architecture)
			Expect(readTarFiles(mutate.Extract(operator))).To(HaveKeyWithValue("dais", "linux_"+architecture))
			Expect(operator.ConfigFile()).To(And(HaveField("Architecture", architecture), HaveField("Config.User", "65532")))
		}
		hasRelatedImages := And(ContainSubstring("image: "+getDigestReference("team/dais", "v1.0.0")),
			ContainSubstring("image: "+getDigestReference("ray", "v1")))
		bundleFiles := readTarFiles(mutate.Extract(pullImage(host+"/team/dais-bundle:v1.0.0", "amd64")))
		Expect(bundleFiles).To(HaveKeyWithValue("manifests/dais.clusterserviceversion.yaml",
			And(hasRelatedImages, ContainSubstring("value: "+getDigestReference("ray", "v1")), ContainSubstring(`disconnected: "true"`))))
		Expect(readCatalog(host)).To(And(hasRelatedImages, ContainSubstring("image: "+getDigestReference("team/dais-bundle", "v1.0.0"))))
	})

	It("extends the existing catalog, and produces the same digests when pushed again", func(ctx context.Context) {
		Expect(newRelease("1.0.0").Push(ctx, newStubCompiler())).To(Succeed())
		Expect(newRelease("1.1.0").Push(ctx, newStubCompiler())).To(Succeed())
		Expect(readCatalog(host)).To(And(ContainSubstring("replaces: dais.v1.0.0"),
			ContainSubstring("image: "+getDigestReference("team/dais-bundle", "v1.0.0"))))

		firstDigest := getDigestReference("team/dais-catalog", "stable")
		Expect(newRelease("1.1.0").Push(ctx, newStubCompiler())).To(Succeed())
		Expect(getDigestReference("team/dais-catalog", "stable")).To(Equal(firstDigest))
	})

	It("fails when access to the existing catalog is denied", func(ctx context.Context) {
		r := newRelease("1.0.0")
		r.Registry = startServer(forbiddenHandler)
		Expect(r.Push(ctx, newStubCompiler())).To(MatchError(ContainSubstring("reading the earlier versions")))
	})

	DescribeTable("fails if a digest lookup fails, unless unpinned images are allowed", func(ctx context.Context, handler http.HandlerFunc) {
		r, dir := must(newRelease("1.0.0").PinRelatedImages(ctx)), GinkgoT().TempDir()
		r.Registry = startServer(handler)
		Expect(r.WriteDownloads(ctx, newStubCompiler(), nil, dir)).To(MatchError(And(
			ContainSubstring(r.Registry+"/dais:v1.0.0"), ContainSubstring("ALLOW_UNPINNED=true"), Not(ContainSubstring("make images")))))
		Expect(readDirectoryFiles(dir)).To(BeEmpty())

		r.RelatedImages = components.RelatedImages{"RELATED_IMAGE_A": r.Registry + "/first:v1", "RELATED_IMAGE_B": r.Registry + "/second:v1"}
		Expect(r.PinRelatedImages(ctx)).Error().To(MatchError(And(ContainSubstring("/first:v1"), ContainSubstring("/second:v1"))))

		r.AllowUnpinned = true
		Expect(r.WriteDownloads(ctx, newStubCompiler(), nil, dir)).To(Succeed())
		Expect(readDirectoryFiles(dir)["install.yaml"]).To(ContainSubstring("image: " + r.Registry + "/dais:v1.0.0"))
	},
		Entry("access is denied", forbiddenHandler),
		Entry("the registry is unavailable", unavailableHandler),
	)

	It("with AllowUnpinned, keeps the tag after a failed lookup, but rejects a missing image", func(ctx context.Context) {
		r, privateImage := newRelease("1.0.0"), startServer(forbiddenHandler)+"/private:v1"
		r.AllowUnpinned = true
		r.RelatedImages["RELATED_IMAGE_PRIVATE"] = privateImage
		Expect(must(r.PinRelatedImages(ctx)).RelatedImages).To(Equal(components.RelatedImages{
			"RELATED_IMAGE_RAY": getDigestReference("ray", "v1"), "RELATED_IMAGE_PRIVATE": privateImage,
		}))

		r.RelatedImages["RELATED_IMAGE_RAY"] = host + "/ray:typo"
		Expect(r.PinRelatedImages(ctx)).Error().To(MatchError(host + "/ray:typo is not in its registry"))
	})

	It("writes archives and a pinned install.yaml, with checksums", func(ctx context.Context) {
		r, dir := must(newRelease("1.0.0").PinRelatedImages(ctx)), GinkgoT().TempDir()
		Expect(r.WriteDownloads(ctx, newStubCompiler(), []string{"darwin"}, dir)).
			To(MatchError(ContainSubstring("push it with `make images`")))
		Expect(r.Push(ctx, newStubCompiler())).To(Succeed())
		Expect(r.WriteDownloads(ctx, newStubCompiler(), []string{"darwin"}, dir)).To(Succeed())

		files := readDirectoryFiles(dir)
		Expect(files["install.yaml"]).To(And(HavePrefix("---\napiVersion: v1\nkind: Namespace\n"),
			ContainSubstring("image: "+getDigestReference("team/dais", "v1.0.0")),
			ContainSubstring("value: "+getDigestReference("ray", "v1"))))
		archive := must(gzip.NewReader(strings.NewReader(files["dais_1.0.0_darwin_arm64.tar.gz"])))
		Expect(readTarFiles(archive)).To(And(HaveKeyWithValue("dais", "darwin_arm64"), HaveKey("kubectl-dais"), HaveKey("LICENSE")))
		var checksums string
		for _, name := range []string{"dais_1.0.0_darwin_amd64.tar.gz", "dais_1.0.0_darwin_arm64.tar.gz", "install.yaml"} {
			checksums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(files[name])), name)
		}
		Expect(files["checksums.txt"]).To(Equal(checksums))
	})

	It("points the CatalogSource at its registry", func() {
		dir := GinkgoT().TempDir()
		Expect(newRelease("1.0.0").WriteSubscription(dir)).To(Succeed())
		Expect(readDirectoryFiles(dir)).To(ContainElement(ContainSubstring("image: " + host + "/team/dais-catalog:stable\n")))
	})

	DescribeTable("rejects an invalid version or registry", func(version, registry, expectedError string) {
		Expect(release.New(repositoryRoot, version, registry, []string{"amd64"})).Error().To(MatchError(ContainSubstring(expectedError)))
	},
		Entry("a version with a v", "v1.0.0", "example.com", "not of the form 1.2.3"),
		Entry("build metadata, which a tag cannot contain", "1.0.0+a", "example.com", "not of the form 1.2.3"),
		Entry("a URL", "1.0.0", "https://example.com", "not a host"),
		Entry("a path alone, which would mean Docker Hub", "1.0.0", "team", "not a host"),
	)
})

var forbiddenHandler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })

var unavailableHandler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })

func startServer(handler http.Handler) (host string) {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	return server.Listener.Addr().String()
}

// newStubCompiler returns a Compiler whose executables contain only the name of their platform.
func newStubCompiler() release.Compiler {
	writeExecutables := func(platform release.Platform, names ...string) string {
		dir := GinkgoT().TempDir()
		for _, name := range names {
			Expect(os.WriteFile(filepath.Join(dir, name), []byte(platform.String()), 0o600)).To(Succeed())
		}
		return dir
	}
	return release.Compiler{
		BuildDais: func(_ context.Context, platform release.Platform) (string, error) {
			return filepath.Join(writeExecutables(platform, "dais"), "dais"), nil
		},
		BuildTools: func(_ context.Context, _ string, platform release.Platform) (string, error) {
			return writeExecutables(platform, "opm", "grpc-health-probe"), nil
		},
	}
}

func pullImage(image, architecture string) v1.Image {
	return must(crane.Pull(image, crane.WithPlatform(&v1.Platform{OS: "linux", Architecture: architecture})))
}

func readCatalog(host string) string {
	return readTarFiles(mutate.Extract(pullImage(host+"/team/dais-catalog:stable", "amd64")))["configs/dais/catalog.yaml"]
}

// readTarFiles returns the files of a tar archive by name.
func readTarFiles(archive io.Reader) map[string]string {
	files := map[string]string{}
	for reader := tar.NewReader(archive); ; {
		file, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		files[must(file, err).Name] = string(must(io.ReadAll(reader)))
	}
}

// readDirectoryFiles returns the files of a directory by name.
func readDirectoryFiles(dir string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(dir)) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
	}
	return files
}

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}
