// Package inventory operates on the record of the objects that Dais has applied for one owner.
package inventory

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
)

// Entry records one object that was applied, or is about to be.
type Entry = commonv1.InventoryEntry

// GetGroupVersionKind returns the kind of entry's object, in the version in which it was applied.
func GetGroupVersionKind(entry Entry) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind)
}

// GetRef returns the identity of entry's object.
func GetRef(entry Entry) object.Ref {
	return object.Ref{GroupKind: GetGroupVersionKind(entry).GroupKind(), Namespace: entry.Namespace, Name: entry.Name}
}

// WithIdentity returns entry with the identity, stage and retention of desired.
func WithIdentity(entry Entry, desired object.Object) Entry {
	entry.APIVersion, entry.Kind, entry.Namespace, entry.Name = desired.Content.GetAPIVersion(), desired.Kind, desired.Namespace, desired.Name
	entry.Stage, entry.Retained = int32(desired.Stage), desired.Policy != object.PolicyOwn
	return entry
}

// Inventory is an owner's entries, in apply order.
type Inventory []Entry

// Filter returns the entries for which shouldInclude is true.
func (i Inventory) Filter(shouldInclude func(Entry) bool) Inventory {
	return slices.DeleteFunc(slices.Clone(i), func(entry Entry) bool { return !shouldInclude(entry) })
}

// ListOwned returns the entries that a removal deletes.
func (i Inventory) ListOwned() Inventory {
	return i.Filter(func(entry Entry) bool { return !entry.Retained })
}

// HasOwned reports whether a removal has anything to delete.
func (i Inventory) HasOwned() bool { return len(i.ListOwned()) > 0 }

// Index is an inventory keyed by object identity.
type Index map[object.Ref]Entry

// ToIndex returns a new index of the entries.
func (i Inventory) ToIndex() Index {
	index := make(Index, len(i))
	for _, entry := range i {
		index[GetRef(entry)] = entry
	}
	return index
}

// ToInventory returns the entries in apply order.
func (i Index) ToInventory() Inventory {
	return slices.SortedFunc(maps.Values(i), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Stage, b.Stage), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.APIVersion, b.APIVersion))
	})
}
