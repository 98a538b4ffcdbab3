package v1

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
)

// InstanceName is the name of the singleton object of each Kind.
const InstanceName = "default"

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "components.dais.dev", Version: "v1"}

// Kind associates a component's key with its Go types.
// +kubebuilder:object:generate=false
type Kind struct {
	// Key is the name of the component's entry in spec.components and of its directory in manifests/.
	Key    string
	object Component
	list   runtime.Object
}

// New returns an empty object of the Kind.
func (k Kind) New() Component { return k.object.DeepCopyObject().(Component) }

// GroupVersionKind returns the group, version and kind of the component's objects.
func (k Kind) GroupVersionKind() schema.GroupVersionKind {
	return GroupVersion.WithKind(reflect.TypeOf(k.object).Elem().Name())
}

// GetConditionType returns the type of the component's condition on the DataScienceCluster.
func (k Kind) GetConditionType() string { return k.GroupVersionKind().Kind + "Ready" }

// Component is an object of any Kind in this group.
// +kubebuilder:object:generate=false
type Component interface {
	metav1.Object
	runtime.Object
	GetComponentSpec() *commonv1.ComponentSpec
	GetComponentStatus() *commonv1.ComponentStatus
	// GetOptions returns a pointer to the Kind's options struct, or nil if it has none.
	GetOptions() any
}

// AddToScheme registers every Kind.
func AddToScheme(scheme *runtime.Scheme) error {
	for _, kind := range Kinds {
		scheme.AddKnownTypes(GroupVersion, kind.object, kind.list)
	}
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
