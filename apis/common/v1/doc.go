// Package v1 defines the types that the DataScienceCluster and the component Kinds share. It defines no Kind.
//
// +kubebuilder:object:generate=true
package v1
