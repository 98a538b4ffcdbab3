package fieldmanager

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func newEntry(manager, subresource, fields string) metav1.ManagedFieldsEntry {
	return metav1.ManagedFieldsEntry{
		Manager: manager, Operation: metav1.ManagedFieldsOperationApply, Subresource: subresource, FieldsV1: metav1.NewFieldsV1(fields),
	}
}

func TestTransferFields(t *testing.T) {
	const daisFields = `{"f:spec":{"f:ports":{"k:{\"port\":1}":{}}}}`
	const foreignItem = `{"f:spec":{"f:ports":{"k:{\"port\":2}":{"f:name":{}}}}}`
	overlapping := SelectOverlappingManagers(decodeFields(newEntry("dais", "", `{"f:data":{"f:a":{}}}`)))
	for name, test := range map[string]struct {
		otherEntry     metav1.ManagedFieldsEntry
		selector       Selector
		expectedFields string
	}{
		"all fields of an overlapping manager": {
			newEntry("helm", "", `{"f:data":{"f:a":{},"f:b":{}}}`), overlapping, ".data.a\n.data.b",
		},
		"no field of a disjoint manager": {newEntry("helm", "", `{"f:data":{"f:b":{}}}`), overlapping, ""},
		"no finalizer": {
			newEntry("helm", "", `{"f:data":{"f:a":{}},"f:metadata":{"f:finalizers":{}}}`), overlapping, ".data.a",
		},
		"no field written through a subresource": {newEntry("hpa", "scale", `{"f:data":{"f:a":{}}}`), overlapping, ""},
		"no foreign list item by default": {
			newEntry("kubectl", "", foreignItem), SelectSiblingFields([]string{"spec.ports[1].name"}, false), "",
		},
		"a foreign list item on request": {
			newEntry("kubectl", "", foreignItem), SelectSiblingFields([]string{"spec.ports[1].name"}, true), ".spec.ports[port=2].name",
		},
	} {
		t.Run(name, func(t *testing.T) {
			entries := []metav1.ManagedFieldsEntry{newEntry("dais", "", daisFields), test.otherEntry}
			transferred := GetDaisFields(TransferFields(entries, "v1", test.selector)).Difference(GetDaisFields(entries).Union(pendingApplyField))
			NewWithT(t).Expect(transferred.String()).To(Equal(test.expectedFields))
		})
	}
}
