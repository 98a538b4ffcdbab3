// Package v1 defines the DataScienceCluster, the singleton object that configures the platform.
//
// +kubebuilder:object:generate=true
// +groupName=platform.dais.dev
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "platform.dais.dev", Version: "v1"}

// AddToScheme registers the DataScienceCluster.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &DataScienceCluster{}, &DataScienceClusterList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
