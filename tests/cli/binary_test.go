package cli_test

import (
	"debug/buildinfo"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("links no gRPC into the binary, because it would increase the operator's resident memory", func() {
	buildInfo, err := buildinfo.ReadFile(binaryPath)
	Expect(err).NotTo(HaveOccurred())
	Expect(buildInfo.Deps).To(ContainElement(HaveField("Path", "k8s.io/client-go")))
	Expect(buildInfo.Deps).NotTo(ContainElement(HaveField("Path", "google.golang.org/grpc")))
})
