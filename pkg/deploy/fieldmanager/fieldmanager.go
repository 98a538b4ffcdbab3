// Package fieldmanager reads and rewrites metadata.managedFields. It makes no requests.
package fieldmanager

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v7/fieldpath"

	"github.com/dais-platform/dais/pkg/object"
)

// IsDaisApply reports whether entry records Dais's server-side applies.
func IsDaisApply(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == object.FieldManager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == ""
}

// ComputeDigest returns a digest of entry's field set. It ignores key order, which differs between JSON and protobuf responses.
func ComputeDigest(entry metav1.ManagedFieldsEntry) string {
	var fieldSet object.Fields
	if entry.FieldsV1 == nil || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fieldSet) != nil {
		return ""
	}
	sortedJSON, _ := json.Marshal(fieldSet) // A value decoded from JSON always encodes.
	return object.ComputeDigest(sortedJSON)
}

// HasConversionWebhook reports whether entry, which is on a CRD, manages a conversion webhook.
func HasConversionWebhook(entry metav1.ManagedFieldsEntry) bool {
	return entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:conversionReviewVersions"`))
}

// GetDaisFields returns the fields that Dais manages.
func GetDaisFields(entries []metav1.ManagedFieldsEntry) *fieldpath.Set {
	if i := slices.IndexFunc(entries, IsDaisApply); i >= 0 {
		return decodeFields(entries[i])
	}
	return fieldpath.NewSet()
}

// IsFieldManaged reports whether any of entries manages the field at path.
func IsFieldManaged(entries []metav1.ManagedFieldsEntry, path []string) bool {
	fieldPath := make(fieldpath.Path, len(path))
	for i := range path {
		fieldPath[i].FieldName = &path[i]
	}
	return slices.ContainsFunc(entries, func(entry metav1.ManagedFieldsEntry) bool { return decodeFields(entry).Has(fieldPath) })
}

// GetLastManager returns the manager of the most recent write among entries, or "" if there is none.
func GetLastManager(entries []metav1.ManagedFieldsEntry) string {
	manager, lastWriteTime := "", time.Time{}
	for _, entry := range entries {
		if entry.Time == nil { // Writes through the scale subresource have no timestamp.
			return entry.Manager
		}
		if !entry.Time.Time.Before(lastWriteTime) {
			manager, lastWriteTime = entry.Manager, entry.Time.Time
		}
	}
	return manager
}

func decodeFields(entry metav1.ManagedFieldsEntry) *fieldpath.Set {
	fieldSet := fieldpath.NewSet()
	if entry.FieldsV1 != nil {
		_ = fieldSet.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())) // The API server stores only valid sets.
	}
	return fieldSet
}

func encodeFields(fieldSet *fieldpath.Set) *metav1.FieldsV1 {
	data, _ := fieldSet.ToJSON() // Writing to memory does not fail.
	return metav1.NewFieldsV1(string(data))
}
