// Package installation reads the state of Dais's installation in a cluster, for the commands that report or change it.
package installation

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	// OperatorName is the name of the operator's Deployment, in any namespace and under any installer.
	OperatorName = "dais"
	// NameLabel holds OperatorName on each of the operator's objects.
	NameLabel = "app.kubernetes.io/name"

	clusterServiceVersionKind = "ClusterServiceVersion"
)

// Deployment is the operator's Deployment.
type Deployment struct{ unstructured.Unstructured }

// FindDeployment returns the operator's Deployment, or nil if there is none.
func FindDeployment(ctx context.Context, reader client.Reader) (*Deployment, error) {
	var deployments unstructured.UnstructuredList
	deployments.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("DeploymentList"))
	if err := reader.List(ctx, &deployments, client.MatchingFields{"metadata.name": OperatorName}); err != nil {
		return nil, fmt.Errorf("listing Deployments named %q: %w", OperatorName, err)
	}
	for _, deployment := range deployments.Items {
		if object.Get[string](deployment.Object, "spec", "template", "metadata", "labels", NameLabel) == OperatorName {
			return &Deployment{deployment}, nil
		}
	}
	return nil, nil
}

// GetRef returns the Deployment's identity.
func (d *Deployment) GetRef() object.Ref { return object.NewRef(&d.Unstructured) }

// OLMOwner is the object through which OLM installed the operator.
type OLMOwner struct {
	// Kind is ClusterServiceVersion, or ClusterExtension under OLM v1.
	Kind, Name string
}

func (o OLMOwner) String() string { return o.Kind + " " + o.Name }

// IsV1 reports whether the owner belongs to OLM v1, which has no Subscription.
func (o OLMOwner) IsV1() bool { return o.Kind != clusterServiceVersionKind }

// GetOLMOwner returns the owner of the Deployment, or nil if OLM did not install it.
func (d *Deployment) GetOLMOwner() *OLMOwner {
	labels := d.GetLabels()
	if name := labels["olm.owner"]; name != "" {
		return &OLMOwner{Kind: clusterServiceVersionKind, Name: name}
	}
	if name := labels["olm.operatorframework.io/owner-name"]; name != "" {
		return &OLMOwner{Kind: labels["olm.operatorframework.io/owner-kind"], Name: name}
	}
	return nil
}

// CheckRollout returns a conditions.StatusError with the cause if the Deployment has not rolled out.
func (d *Deployment) CheckRollout(ctx context.Context, reader client.Reader) error {
	state, _ := health.Compute(&d.Unstructured)
	if state.Healthy {
		return nil
	}
	if state.Cause == nil {
		var pods unstructured.UnstructuredList
		pods.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PodList"))
		selector := client.MatchingLabelsSelector{Selector: state.PodSelector}
		if err := reader.List(ctx, &pods, client.InNamespace(d.GetNamespace()), selector); err != nil {
			return fmt.Errorf("listing the pods of %s: %w", d.GetRef(), err)
		}
		for _, pod := range pods.Items {
			if podState, _ := health.Compute(&pod); podState.Cause != nil {
				return health.NewRolloutError(d.GetRef(), podState.Cause)
			}
		}
	}
	return health.NewRolloutError(d.GetRef(), state.Cause)
}

// UsesLeaderElection reports whether the operator's container has the flag --leader-elect.
func (d *Deployment) UsesLeaderElection() bool {
	args := object.Get[[]any](config.GetManagerContainer(&d.Unstructured), "args")
	return slices.Contains(args, "--leader-elect") || slices.Contains(args, "--leader-elect=true")
}

// GetServiceAccountName returns the ServiceAccount of the operator's pods.
func (d *Deployment) GetServiceAccountName() string {
	return object.Get[string](d.Object, "spec", "template", "spec", "serviceAccountName")
}

// CanWriteStatus reports whether the operator's ServiceAccount may write the status of the DataScienceCluster. It persists nothing.
func (d *Deployment) CanWriteStatus(ctx context.Context, writer client.Writer) (bool, error) {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:   "system:serviceaccount:" + d.GetNamespace() + ":" + d.GetServiceAccountName(),
		Groups: []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + d.GetNamespace()},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: "patch", Group: platformv1.GroupVersion.Group, Resource: "datascienceclusters", Subresource: "status",
			Name: platformv1.InstanceName,
		},
	}}
	if err := writer.Create(ctx, review); err != nil {
		return false, fmt.Errorf("reviewing the permissions of %s: %w", review.Spec.User, err)
	}
	return review.Status.Allowed, nil
}
