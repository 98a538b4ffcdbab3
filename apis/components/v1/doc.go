// Package v1 defines one Kind per component. The operator creates the objects from the DataScienceCluster.
// The Kinds are generated from manifests/<key>/api.yaml, and embed the <Kind>Options of <key>_options.go if that file exists.
//
// +kubebuilder:object:generate=true
// +groupName=components.dais.dev
package v1
