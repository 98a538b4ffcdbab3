package fieldmanager

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v7/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v7/value"

	"github.com/dais-platform/dais/pkg/object"
)

// RemoveTransferredFields removes from content what an apply of desiredFields removes after TransferFields returned
// transferredEntries: the fields that Dais then manages alone, and does not apply.
func RemoveTransferredFields(content object.Fields, transferredEntries []metav1.ManagedFieldsEntry, desiredFields *fieldpath.Set) {
	retainedFields := desiredFields
	for _, entry := range transferredEntries {
		if !IsDaisApply(entry) {
			retainedFields = retainedFields.Union(decodeFields(entry))
		}
	}
	removeFields(content, GetDaisFields(transferredEntries), retainedFields)
}

// removeFields returns node without the members of removed that are neither in retained nor a parent of one of its members.
func removeFields(node any, removed, retained *fieldpath.Set) any {
	shouldRemove := func(element fieldpath.PathElement) bool {
		return removed.Members.Has(element) && !retained.Members.Has(element) && retained.WithPrefix(element).Empty()
	}
	switch node := node.(type) {
	case object.Fields:
		for name, child := range node {
			if element := (fieldpath.PathElement{FieldName: &name}); shouldRemove(element) {
				delete(node, name)
			} else {
				node[name] = removeFields(child, removed.WithPrefix(element), retained.WithPrefix(element))
			}
		}
	case []any:
		var remainingItems []any
		for _, item := range node {
			element, isManaged := findListElement(removed, item)
			if !isManaged {
				remainingItems = append(remainingItems, item)
			} else if !shouldRemove(element) {
				remainingItems = append(remainingItems, removeFields(item, removed.WithPrefix(element), retained.WithPrefix(element)))
			}
		}
		if len(node) > 0 {
			return remainingItems
		}
	}
	return node
}

// findListElement returns the top-level path element of fieldSet that identifies item.
func findListElement(fieldSet *fieldpath.Set, item any) (match fieldpath.PathElement, found bool) {
	fields, _ := item.(object.Fields)
	isDifferent := func(key value.Field) bool { return !value.Equals(key.Value, value.NewValueInterface(fields[key.Name])) }
	checkElement := func(element fieldpath.PathElement) {
		if element.Key != nil && !slices.ContainsFunc(*element.Key, isDifferent) ||
			element.Value != nil && value.Equals(*element.Value, value.NewValueInterface(item)) {
			match, found = element, true
		}
	}
	fieldSet.Members.Iterate(checkElement)
	fieldSet.Children.Iterate(checkElement)
	return match, found
}
