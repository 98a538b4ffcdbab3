package object

import "k8s.io/apimachinery/pkg/runtime/schema"

// Stage orders objects for installation; deletion uses the reverse order. Inventories store the values, so they must not change.
type Stage int32

const (
	// StageCRDs contains the namespace and the CRDs, which all other objects depend on.
	StageCRDs Stage = 0
	// StageConfig contains the prerequisites of pods, such as ServiceAccounts, RBAC, ConfigMaps and Services.
	StageConfig Stage = 10
	// StageWorkloads is applied after the CRDs are served, because controllers crash without them.
	StageWorkloads Stage = 20
	// StageWebhooks contains the objects that route API requests to a workload. It is applied after the workloads are healthy.
	StageWebhooks Stage = 30
	// StageCustomResources contains instances of the component's CRDs, which its webhooks must admit, and per-project objects.
	StageCustomResources Stage = 40
)

// Stages lists the stages in installation order.
var Stages = []Stage{StageCRDs, StageConfig, StageWorkloads, StageWebhooks, StageCustomResources}

// The kinds that need special handling.
var (
	APIService            = schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}
	PersistentVolumeClaim = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	ClusterRole           = schema.GroupKind{Group: "rbac.authorization.k8s.io", Kind: "ClusterRole"}
	ConfigMap             = schema.GroupKind{Kind: "ConfigMap"}
	CRD                   = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	CronJob               = schema.GroupKind{Group: "batch", Kind: "CronJob"}
	DaemonSet             = schema.GroupKind{Group: "apps", Kind: "DaemonSet"}
	Deployment            = schema.GroupKind{Group: "apps", Kind: "Deployment"}
	Job                   = schema.GroupKind{Group: "batch", Kind: "Job"}
	MutatingWebhook       = schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: "MutatingWebhookConfiguration"}
	Namespace             = schema.GroupKind{Kind: "Namespace"}
	Pod                   = schema.GroupKind{Kind: "Pod"}
	Secret                = schema.GroupKind{Kind: "Secret"}
	StatefulSet           = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	ValidatingWebhook     = schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: "ValidatingWebhookConfiguration"}
	PersistentVolume      = schema.GroupKind{Kind: "PersistentVolume"}
)

// GetPodTemplatePath returns the field path of the pod template of a workload kind, and nil for any other kind.
func GetPodTemplatePath(kind schema.GroupKind) []string {
	switch kind {
	case Deployment, StatefulSet, DaemonSet, Job:
		return []string{"spec", "template"}
	case CronJob:
		return []string{"spec", "jobTemplate", "spec", "template"}
	default:
		return nil
	}
}

// GetStage returns the stage of a kind that is not defined by one of the component's CRDs.
func GetStage(kind schema.GroupKind) Stage {
	switch {
	case kind == Namespace, kind == CRD:
		return StageCRDs
	case kind == MutatingWebhook, kind == ValidatingWebhook, kind == APIService:
		return StageWebhooks
	case GetPodTemplatePath(kind) != nil:
		return StageWorkloads
	default:
		return StageConfig
	}
}

// IsRetainedKind reports whether objects of kind are never deleted, because that would destroy user data.
func IsRetainedKind(kind schema.GroupKind) bool {
	return kind == CRD || kind == Namespace || kind == PersistentVolumeClaim || kind == PersistentVolume
}
