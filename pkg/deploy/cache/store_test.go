package cache

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/dais-platform/dais/pkg/object"
)

func newMetadata(resourceVersion string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{Name: "a", UID: "u", ResourceVersion: resourceVersion}
}

func TestStoreKeepsTheNewerOfWriteAndEvent(t *testing.T) {
	g := NewWithT(t)
	objectStore := newStore(Query{LabelSelector: object.ComponentLabel})
	recordWrite := func(resourceVersion string) *Object {
		return objectStore.RecordWrite(NewCachedObject(newMetadata(resourceVersion)))
	}
	g.Expect(objectStore.Replace([]any{newMetadata("8")}, "8")).To(Succeed())

	recordWrite("10")
	g.Expect(objectStore.Update(newMetadata("9"))).To(Succeed())
	g.Expect(objectStore.GetCached("", "a").ResourceVersion).To(Equal("10"), "a delayed event overwrote a newer write")

	g.Expect(objectStore.Update(newMetadata("12"))).To(Succeed())
	g.Expect(recordWrite("11").ResourceVersion).To(Equal("12"), "a delayed response overwrote a newer event")

	g.Expect(objectStore.Delete(newMetadata("14"))).To(Succeed())
	recordWrite("13")
	g.Expect(objectStore.GetCached("", "a")).To(BeNil(), "a delayed response restored a deleted object")
}
