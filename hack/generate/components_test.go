package main

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/randfill"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
)

// encodeFields returns the JSON encoding of each top-level field of value.
func encodeFields[T any](t *testing.T, value T) map[string]json.RawMessage {
	t.Helper()
	data, err := json.Marshal(value)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var fields map[string]json.RawMessage
	NewWithT(t).Expect(json.Unmarshal(data, &fields)).To(Succeed())
	return fields
}

func TestNewComponentDeepCopiesEntry(t *testing.T) {
	g := NewWithT(t)
	var entries platformv1.Components
	fillQuantity := func(quantity *resource.Quantity, _ randfill.Continue) { *quantity = resource.MustParse("1Gi") }
	randfill.NewWithSeed(1).NilChance(0).NumElements(1, 1).Funcs(fillQuantity).Fill(&entries)
	originalEntries := encodeFields(t, entries)
	for _, kind := range componentsv1.Kinds {
		component := entries.NewComponent(kind.Key)
		g.Expect(component).To(BeAssignableToTypeOf(kind.New()))
		g.Expect(encodeFields(t, component)["spec"]).To(MatchJSON(originalEntries[kind.Key]), kind.Key)
		*component.GetComponentSpec().Workloads[0].Replicas++
	}
	entries.NewComponent("mlflow").GetOptions().(*componentsv1.MLflowOptions).Storage.Size.Set(1)
	g.Expect(encodeFields(t, entries)).To(Equal(originalEntries))
	g.Expect(entries.NewComponent("unknown")).To(BeNil())
}
