// Package operatorcondition blocks upgrades by the Operator Lifecycle Manager (OLM) while a storage migration or a component
// removal is in progress.
package operatorcondition

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/object"
)

// NameEnvVar is the environment variable that OLM sets to the name of the operator's OperatorCondition.
const NameEnvVar = "OPERATOR_CONDITION_NAME"

// timedOutAnnotation stores upgradeState.timedOutOperations on the OperatorCondition.
const timedOutAnnotation = "dais.dev/timed-out-operations"

var operatorConditionResource = schema.GroupVersionResource{Group: "operators.coreos.com", Version: "v2", Resource: "operatorconditions"}

// operatorCondition is the subset of OLM's type that Dais reads and sends as a merge patch.
type operatorCondition struct {
	Metadata struct {
		ResourceVersion string `json:"resourceVersion"`
		// A nil value deletes the annotation.
		Annotations map[string]*string `json:"annotations"`
	} `json:"metadata"`
	Spec struct {
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"spec"`
}

// Reconciler maintains the Upgradeable condition of one OperatorCondition.
type Reconciler struct {
	componentReader client.Reader
	conditionClient dynamic.NamespaceableResourceInterface
	// cachedState replaces an informer, because OLM does not grant watch on the OperatorCondition. It is nil at startup and
	// after a failed request.
	cachedState *upgradeState
}

// SetupWithManager registers the controller of the OperatorCondition called name with mgr.
func SetupWithManager(mgr manager.Manager, name types.NamespacedName) error {
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return fmt.Errorf("creating the client for OperatorCondition %s: %w", name, err)
	}
	request := reconcile.Request{NamespacedName: name}
	// If the last component was deleted while the operator was down, no event would unblock the upgrade.
	startupSource := source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		queue.Add(request)
		return nil
	})
	eventHandler := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{request}
	})
	controllerBuilder := builder.ControllerManagedBy(mgr).Named("operatorcondition").WatchesRawSource(startupSource)
	for _, kind := range componentsv1.Kinds {
		controllerBuilder = controllerBuilder.Watches(kind.New(), eventHandler)
	}
	return controllerBuilder.Complete(&Reconciler{
		componentReader: mgr.GetCache(), conditionClient: dynamicClient.Resource(operatorConditionResource),
	})
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	operations, err := r.listOperations(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	now := time.Now()
	if r.cachedState == nil || computeUpgradeState(*r.cachedState, operations, now) != *r.cachedState {
		r.cachedState, err = r.syncUpgradeState(ctx, request.NamespacedName, operations, now)
		if err != nil {
			return reconcile.Result{}, fmt.Errorf("updating OperatorCondition %s: %w", request.NamespacedName, err)
		}
	}
	if r.cachedState.isBlocked() {
		return reconcile.Result{RequeueAfter: r.cachedState.getDeadline().Sub(now)}, nil
	}
	return reconcile.Result{}, nil
}

// listOperations describes every removal and storage migration that is in progress.
func (r *Reconciler) listOperations(ctx context.Context) ([]string, error) {
	var operations []string
	for _, kind := range componentsv1.Kinds {
		component := kind.New()
		err := r.componentReader.Get(ctx, client.ObjectKey{Name: componentsv1.InstanceName}, component)
		if client.IgnoreNotFound(err) != nil {
			return nil, fmt.Errorf("getting component %q: %w", kind.Key, err)
		}
		if operation := describeOperation(kind.Key, component); operation != "" {
			operations = append(operations, operation)
		}
	}
	return operations, nil
}

// syncUpgradeState reads the OperatorCondition, patches it if its state differs from the desired state, and returns the latter.
func (r *Reconciler) syncUpgradeState(
	ctx context.Context, name types.NamespacedName, operations []string, now time.Time,
) (*upgradeState, error) {
	conditionClient := r.conditionClient.Namespace(name.Namespace)
	liveObject, err := conditionClient.Get(ctx, name.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	var patchBody operatorCondition
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(liveObject.Object, &patchBody); err != nil {
		return nil, err
	}
	current := upgradeState{timedOutOperations: liveObject.GetAnnotations()[timedOutAnnotation]}
	if condition := meta.FindStatusCondition(patchBody.Spec.Conditions, ConditionUpgradeable); condition != nil {
		current.condition = *condition
	}
	desired := computeUpgradeState(current, operations, now)
	if desired == current {
		return &desired, nil
	}

	meta.SetStatusCondition(&patchBody.Spec.Conditions, desired.condition)
	patchBody.Metadata.Annotations = map[string]*string{timedOutAnnotation: nil}
	if desired.timedOutOperations != "" {
		patchBody.Metadata.Annotations[timedOutAnnotation] = &desired.timedOutOperations
	}
	patch, err := json.Marshal(patchBody)
	if err != nil {
		return nil, err
	}
	_, err = conditionClient.Patch(ctx, name.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: object.FieldManager})
	if err != nil {
		return nil, err
	}
	log.FromContext(ctx).Info("Updated the OperatorCondition", "upgradeable", desired.condition.Status, "message", desired.condition.Message)
	return &desired, nil
}
