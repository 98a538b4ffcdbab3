package integration_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/certificate"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var (
	uidPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// strictValidation fails the restore if this build's CRDs would drop a stored field.
	strictValidation = client.FieldValidation(metav1.FieldValidationStrict)
)

// releaseFixture restores the objects that an earlier release stored. It uses JSON field names and its own digest
// function, so that it does not follow a change to the operator's types.
type releaseFixture struct {
	authority certificate.KeyPair
	// objects maps each UID in the fixture file to the restored object.
	objects map[string]*unstructured.Unstructured
}

// restoreRelease creates the objects in the JSON Lines file at path, and returns them with their statuses restored.
func restoreRelease(path string) []*unstructured.Unstructured {
	GinkgoHelper()
	data, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	fixture := releaseFixture{authority: issueRayCertificates(time.Now()).Authority, objects: map[string]*unstructured.Unstructured{}}
	placeholders := strings.NewReplacer(
		`"CA_BUNDLE"`, strconv.Quote(base64.StdEncoding.EncodeToString(fixture.authority.Certificate)),
		`"CA_CERTIFICATE"`, strconv.Quote(string(fixture.authority.Certificate)),
	)

	var restoredObjects, crds []*unstructured.Unstructured
	statuses := map[*unstructured.Unstructured]map[string]any{}
	for line := range strings.Lines(placeholders.Replace(string(data))) {
		obj := &unstructured.Unstructured{}
		Expect(obj.UnmarshalJSON([]byte(fixture.remapOwnerUIDs(line)))).To(Succeed())
		if obj.GetKind() == "CustomResourceDefinition" {
			crds = append(crds, obj)
		} else {
			Expect(controlplane.WaitForCRDsServed(ctx, adminClient.RESTMapper(), crds...)).To(Succeed())
			crds = nil
		}
		if status, hasStatus := obj.Object["status"].(map[string]any); hasStatus {
			statuses[obj] = status
		}
		fixture.restoreObject(obj)
		restoredObjects = append(restoredObjects, obj)
	}
	for obj, status := range statuses {
		fixture.restoreStatus(obj, status)
	}
	return restoredObjects
}

// remapOwnerUIDs replaces the UIDs of the objects restored so far, in both ownerReferences and managedFields.
func (f releaseFixture) remapOwnerUIDs(text string) string {
	return uidPattern.ReplaceAllStringFunc(text, func(storedUID string) string {
		if owner := f.objects[storedUID]; owner != nil {
			return string(owner.GetUID())
		}
		return storedUID
	})
}

// restoreObject creates obj with its stored managedFields, and updates obj from the response.
func (f releaseFixture) restoreObject(obj *unstructured.Unstructured) {
	GinkgoHelper()
	if serviceName := obj.GetAnnotations()["dais.dev/serving-certificate-for"]; serviceName != "" {
		obj.Object["data"] = issueCertificates(f.authority, serviceName, obj.GetNamespace(), time.Now()).ToSecretData()
	}
	f.objects[string(obj.GetUID())] = obj
	managedFields, expectedDigest := obj.GetManagedFields(), computeFieldsDigest(obj)
	obj.SetUID("")
	Expect(adminClient.Create(ctx, obj, strictValidation)).To(Succeed(), "creating %s", formatObjectName(obj))
	// A create assigns every field to its own field manager, so managedFields needs a second request.
	Expect(adminClient.Patch(ctx, obj, newAddPatch("/metadata/managedFields", managedFields))).To(Succeed())
	Expect(computeFieldsDigest(obj)).To(Equal(expectedDigest), "the managedFields of %s were not restored", formatObjectName(obj))
}

// restoreStatus writes status to obj, with generations and inventory entries remapped to the restored objects.
func (f releaseFixture) restoreStatus(obj *unstructured.Unstructured, status map[string]any) {
	GinkgoHelper()
	status["observedGeneration"] = obj.GetGeneration()
	for _, condition := range getNestedMaps(status, "conditions") {
		condition["observedGeneration"] = obj.GetGeneration()
	}
	var inventory []map[string]any
	for _, entry := range getNestedMaps(status, "inventory") {
		restoredObject := f.objects[entry["uid"].(string)]
		if restoredObject == nil {
			continue
		}
		entry["uid"] = restoredObject.GetUID()
		if entry["generation"] != nil {
			entry["generation"] = restoredObject.GetGeneration()
		}
		if entry["fields"] != nil {
			entry["fields"] = computeFieldsDigest(restoredObject)
		}
		inventory = append(inventory, entry)
	}
	if inventory != nil {
		status["inventory"] = inventory
	}
	Expect(adminClient.Status().Patch(ctx, obj, newAddPatch("/status", status), client.FieldOwner("dais"), strictValidation)).To(Succeed())
}

// computeFieldsDigest returns the digest that 0.1.0 stores of the fields that Dais applied to obj, or "" if there are none.
func computeFieldsDigest(obj *unstructured.Unstructured) string {
	GinkgoHelper()
	for _, entry := range getNestedMaps(obj.Object, "metadata", "managedFields") {
		if entry["manager"] == "dais" && entry["operation"] == "Apply" {
			data, err := json.Marshal(entry["fieldsV1"])
			Expect(err).NotTo(HaveOccurred())
			digest := sha256.Sum256(append(data, 0))
			return hex.EncodeToString(digest[:10])
		}
	}
	return ""
}

// getNestedMaps returns the items of the list at path, without copying them.
func getNestedMaps(fields map[string]any, path ...string) []map[string]any {
	value, _, _ := unstructured.NestedFieldNoCopy(fields, path...)
	list, _ := value.([]any)
	items := make([]map[string]any, len(list))
	for i, item := range list {
		items[i] = item.(map[string]any)
	}
	return items
}

// newAddPatch returns a JSON patch that sets path to value.
func newAddPatch[T any](path string, value T) client.Patch {
	GinkgoHelper()
	data, err := json.Marshal([]map[string]any{{"op": "add", "path": path, "value": value}})
	Expect(err).NotTo(HaveOccurred())
	return client.RawPatch(types.JSONPatchType, data)
}

func formatObjectName(obj *unstructured.Unstructured) string {
	return obj.GetKind() + " " + strings.TrimPrefix(client.ObjectKeyFromObject(obj).String(), "/")
}
