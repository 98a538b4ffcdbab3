package framework

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/jsonpath"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/tests/e2e/images"
)

// ParseManifest decodes one object from the YAML in manifest, after it substitutes these placeholders:
//
//	${project}     the project's name
//	${registry}    the registry of the suite's images, as in ${registry}/shell
//	${restricted}  a container's securityContext that satisfies Pod Security "restricted"
func (p *Project) ParseManifest(manifest string) *unstructured.Unstructured {
	GinkgoHelper()
	securityContext, err := json.Marshal(NewRestrictedSecurityContext())
	Expect(err).NotTo(HaveOccurred())
	replacer := strings.NewReplacer("${project}", p.Name, "${registry}", images.GetRegistry(), "${restricted}", string(securityContext))
	object := &unstructured.Unstructured{}
	Expect(yaml.UnmarshalStrict([]byte(replacer.Replace(manifest)), object)).To(Succeed())
	return object
}

// CreateObject parses manifest with ParseManifest and creates the object as the project's user.
func (p *Project) CreateObject(ctx context.Context, manifest string) *unstructured.Unstructured {
	GinkgoHelper()
	object := p.ParseManifest(manifest)
	Expect(p.Client.Create(ctx, object)).To(Succeed())
	return object
}

// ExpectWebhookRejection asserts that an admission webhook, not schema validation, rejects manifest with expectedMessage.
func (p *Project) ExpectWebhookRejection(ctx context.Context, manifest, expectedMessage string) {
	GinkgoHelper()
	Expect(p.Client.Create(ctx, p.ParseManifest(manifest))).
		To(MatchError(And(MatchRegexp(`admission webhook ".+" denied the request`), ContainSubstring(expectedMessage))))
}

// NewFieldGetter returns a function for Eventually that evaluates the JSONPath path, such as "{.status.phase}", on the live
// object.
func (p *Project) NewFieldGetter(object client.Object, path string) func(context.Context) (string, error) {
	GinkgoHelper()
	kind, err := AdminClient.GroupVersionKindFor(object)
	Expect(err).NotTo(HaveOccurred())
	query := jsonpath.New(path).AllowMissingKeys(true)
	Expect(query.Parse(path)).To(Succeed())
	return func(ctx context.Context) (string, error) {
		var liveObject unstructured.Unstructured
		liveObject.SetGroupVersionKind(kind)
		if err := p.Client.Get(ctx, client.ObjectKeyFromObject(object), &liveObject); err != nil {
			return "", err
		}
		var value strings.Builder
		err := query.Execute(&value, liveObject.Object)
		return value.String(), err
	}
}

// WaitForCondition waits until the condition conditionType of object is True.
func (p *Project) WaitForCondition(ctx context.Context, object client.Object, conditionType string) {
	GinkgoHelper()
	Eventually(ctx, p.NewFieldGetter(object, fmt.Sprintf(`{.status.conditions[?(@.type==%q)].status}: {.status}`, conditionType))).
		Should(HavePrefix("True:"), "condition %s of %s should be True", conditionType, object.GetName())
}

// updateObject applies mutate to the object with the given key, and retries on a conflict.
func updateObject[T any, P interface {
	*T
	client.Object
}](ctx context.Context, key client.ObjectKey, mutate func(P)) {
	GinkgoHelper()
	Expect(retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		object := P(new(T))
		if err := AdminClient.Get(ctx, key, object); err != nil {
			return err
		}
		mutate(object)
		return AdminClient.Update(ctx, object)
	})).To(Succeed())
}
