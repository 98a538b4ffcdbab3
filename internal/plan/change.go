package plan

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/object"
)

// Change is the planned action on one object.
type Change struct {
	Action     deploy.Action `json:"action"`
	APIVersion string        `json:"apiVersion"`
	Kind       string        `json:"kind"`
	Namespace  string        `json:"namespace,omitempty"`
	Name       string        `json:"name"`
	// Restarts is set if a workload's pods would be replaced.
	Restarts bool `json:"restarts,omitempty"`
	// Migrates is set if a CRD's objects need a storage version migration.
	Migrates bool `json:"migrates,omitempty"`
	// Diff holds the hunks of a unified diff. It never contains a Secret's values.
	Diff string `json:"diff,omitempty"`
}

// GetRef returns the identity of the object.
func (c Change) GetRef() object.Ref {
	return object.Ref{Kind: c.Kind, Namespace: c.Namespace, Name: c.Name}
}

// newChange converts the change of a dry run. hasEffect is false for an apply that would modify nothing.
func newChange(dryRun deploy.Change) (change Change, hasEffect bool) {
	change = Change{
		Action: dryRun.Action, APIVersion: dryRun.APIVersion, Kind: dryRun.Kind, Namespace: dryRun.Namespace, Name: dryRun.Name,
		Migrates: dryRun.MigratesStorage,
	}
	templatePath := object.GetPodTemplatePath(dryRun.GroupKind)
	isWorkload := health.IsWorkload(dryRun.GroupKind)
	change.Restarts = isWorkload && dryRun.Action == deploy.ActionRecreate
	if dryRun.After == nil {
		return change, true
	}
	before, after := stripServerFields(dryRun.Before), stripServerFields(dryRun.After)
	oldTemplate, newTemplate := object.Get[object.Fields](before, templatePath...), object.Get[object.Fields](after, templatePath...)
	if isWorkload && !reflect.DeepEqual(oldTemplate, newTemplate) {
		change.Restarts = true
	}
	if dryRun.GroupKind == object.Secret {
		maskSecretValues(before, after)
	}
	change.Diff = computeDiff(before, after)
	return change, change.Diff != "" || change.Migrates || dryRun.Action == deploy.ActionRecreate
}

// stripServerFields returns a copy of obj without the fields that the API server sets.
func stripServerFields(obj *unstructured.Unstructured) object.Fields {
	fields := obj.DeepCopy().Object
	delete(fields, "status")
	for _, name := range []string{"creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"} {
		unstructured.RemoveNestedField(fields, "metadata", name)
	}
	// kubectl's last-applied annotation contains a Secret's values.
	unstructured.RemoveNestedField(fields, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if object.NewRef(obj).GroupKind == object.CRD {
		// A schema can have megabytes. A breaking change to one is reported as an error.
		for _, version := range object.GetItems(fields, "spec", "versions") {
			schema, err := json.Marshal(version["schema"])
			utilruntime.Must(err)
			version["schema"] = "(digest " + object.ComputeDigest(schema) + ")"
		}
	}
	return fields
}

// maskSecretValues replaces a Secret's values with markers that show only which keys change.
func maskSecretValues(before, after object.Fields) {
	oldData, newData := object.Get[object.Fields](before, "data"), object.Get[object.Fields](after, "data")
	oldValues := maps.Clone(oldData)
	for key := range oldData {
		oldData[key] = "(hidden)"
	}
	for key, value := range newData {
		newData[key] = "(hidden)"
		if value != oldValues[key] {
			newData[key] = "(hidden, new)"
		}
	}
}

func computeDiff(before, after object.Fields) string {
	const contextLineCount = 3
	toLines := func(fields object.Fields) []string {
		data, err := yaml.Marshal(fields)
		utilruntime.Must(err) // A value decoded from JSON always encodes.
		return difflib.SplitLines(strings.TrimSuffix(string(data), "\n"))
	}
	text, err := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: toLines(before), B: toLines(after), Context: contextLineCount})
	utilruntime.Must(err) // Writing to memory does not fail.
	return text
}
