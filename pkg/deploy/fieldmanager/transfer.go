package fieldmanager

import (
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v7/fieldpath"

	"github.com/dais-platform/dais/pkg/object"
)

// pendingApplyField does not exist in any object. It stays in Dais's field set from a transfer until the next successful apply,
// so that a rejected apply cannot leave the set equal to that of the last applied manifest.
var pendingApplyField = fieldpath.NewSet(fieldpath.MakePathOrDie("metadata", "annotations", "dais.dev/pending-apply"))

var listIndexPattern = regexp.MustCompile(`\[[^]]*\]`)

// Selector returns the subset of another manager's fields that Dais is to take over.
type Selector func(daisFields, otherFields *fieldpath.Set) *fieldpath.Set

// TransferFields returns entries with the selected fields of every other manager moved to Dais's entry, or nil if no
// field is selected. Finalizers and fields written through a subresource are never moved.
//
// A server-side apply removes only fields that its own manager owns, so this is how Dais removes another manager's.
func TransferFields(entries []metav1.ManagedFieldsEntry, apiVersion string, selectFields Selector) []metav1.ManagedFieldsEntry {
	daisFields, transferredFields := GetDaisFields(entries), fieldpath.NewSet()
	updatedEntries := slices.DeleteFunc(slices.Clone(entries), IsDaisApply)
	for i, entry := range updatedEntries {
		if entry.Subresource != "" {
			continue
		}
		otherFields := decodeFields(entry)
		selectedFields := filterFields(selectFields(daisFields, otherFields), func(path fieldpath.Path) bool {
			return formatFieldNames(path) != "metadata.finalizers."
		})
		transferredFields = transferredFields.Union(selectedFields)
		updatedEntries[i].FieldsV1 = encodeFields(otherFields.Difference(selectedFields))
	}
	if transferredFields.Empty() {
		return nil
	}
	return append(updatedEntries, metav1.ManagedFieldsEntry{
		Manager: object.FieldManager, Operation: metav1.ManagedFieldsOperationApply, APIVersion: apiVersion,
		FieldsType: "FieldsV1", FieldsV1: encodeFields(daisFields.Union(transferredFields).Union(pendingApplyField)),
	})
}

// SelectOverlappingManagers selects all fields of each manager that shares a field with desiredFields.
func SelectOverlappingManagers(desiredFields *fieldpath.Set) Selector {
	return func(_, otherFields *fieldpath.Set) *fieldpath.Set {
		if otherFields.Intersection(desiredFields).Empty() {
			return fieldpath.NewSet()
		}
		return otherFields
	}
}

// SelectSiblingFields selects the fields under the parent of each of invalidFields. Unless includeForeignItems is set, it
// skips list items that Dais does not manage.
func SelectSiblingFields(invalidFields []string, includeForeignItems bool) Selector {
	var prefixes []string
	for _, field := range invalidFields {
		field = listIndexPattern.ReplaceAllString(field, "")
		if !strings.HasPrefix(field, "metadata.") {
			field, _, _ = strings.CutLast(field, ".")
		}
		prefixes = append(prefixes, field+".")
	}
	return func(daisFields, otherFields *fieldpath.Set) *fieldpath.Set {
		return filterFields(otherFields, func(path fieldpath.Path) bool {
			listItem := getEnclosingListItem(path)
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(formatFieldNames(path), prefix) }) &&
				(includeForeignItems || len(listItem) == 0 || daisFields.Has(listItem))
		})
	}
}

// formatFieldNames returns path without its list keys, such as "spec.containers.env.".
func formatFieldNames(path fieldpath.Path) string {
	var text strings.Builder
	for _, element := range path {
		if element.FieldName != nil {
			text.WriteString(*element.FieldName + ".")
		}
	}
	return text.String()
}

// getEnclosingListItem returns the path of the innermost list item that contains path, or an empty path.
func getEnclosingListItem(path fieldpath.Path) fieldpath.Path {
	for len(path) > 0 && path[len(path)-1].FieldName != nil {
		path = path[:len(path)-1]
	}
	return path
}

func filterFields(fieldSet *fieldpath.Set, shouldInclude func(fieldpath.Path) bool) *fieldpath.Set {
	filtered := fieldpath.NewSet()
	fieldSet.Iterate(func(path fieldpath.Path) {
		if shouldInclude(path) {
			filtered.Insert(path.Copy())
		}
	})
	return filtered
}
