package render

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
)

// overrideWorkloads applies scheduling to every workload, and each of overrides to the workload that it names.
func overrideWorkloads(objects []object.Object, scheduling commonv1.Scheduling, overrides []commonv1.Workload) error {
	var workloadNames []string
	for _, o := range objects {
		podSpec := getPodSpec(o)
		if podSpec == nil {
			continue
		}
		workloadNames = append(workloadNames, o.Name)
		var override commonv1.Workload
		if i := slices.IndexFunc(overrides, func(w commonv1.Workload) bool { return w.Name == o.Name }); i >= 0 {
			override = overrides[i]
		}
		applyScheduling(podSpec, scheduling, override)
		if err := overrideWorkload(o, override); err != nil {
			return err
		}
	}
	for _, override := range overrides {
		if !slices.Contains(workloadNames, override.Name) {
			return newInvalidSpecErrorf("workloads[name=%s]: workload not found; available: %s", override.Name, formatNames(workloadNames))
		}
	}
	return nil
}

func applyScheduling(podSpec object.Fields, scheduling commonv1.Scheduling, override commonv1.Workload) {
	if len(override.NodeSelector) > 0 {
		scheduling.NodeSelector = override.NodeSelector
	}
	if len(override.Tolerations) > 0 {
		scheduling.Tolerations = override.Tolerations
	}
	for label, value := range scheduling.NodeSelector {
		object.EnsureMap(podSpec, "nodeSelector")[label] = string(value)
	}
	if len(scheduling.Tolerations) > 0 {
		object.Append(podSpec, "tolerations", toUnstructuredList(scheduling.Tolerations)...)
	}
	if scheduling.PriorityClassName != "" {
		podSpec["priorityClassName"] = scheduling.PriorityClassName
	}
	if override.Affinity != nil {
		podSpec["affinity"] = toUnstructured(override.Affinity)
	}
	if len(override.TopologySpreadConstraints) > 0 {
		podSpec["topologySpreadConstraints"] = toUnstructuredList(override.TopologySpreadConstraints)
	}
}

func overrideWorkload(workload object.Object, override commonv1.Workload) error {
	if override.Replicas != nil {
		if workload.GroupKind != object.Deployment && workload.GroupKind != object.StatefulSet {
			return newInvalidSpecErrorf("workloads[name=%s].replicas: a %s has no replicas", workload.Name, workload.Kind)
		}
		object.EnsureMap(workload.Content.Object, "spec")["replicas"] = int64(*override.Replicas)
	}
	containers := getContainers(getPodSpec(workload))
	var containerNames []string
	for _, container := range containers {
		containerNames = append(containerNames, object.Get[string](container, "name"))
	}
	for _, containerOverride := range override.Containers {
		index := slices.Index(containerNames, containerOverride.Name)
		if index < 0 {
			return newInvalidSpecErrorf("workloads[name=%s].containers[name=%s]: container not found; available: %s",
				workload.Name, containerOverride.Name, formatNames(containerNames))
		}
		overrideContainer(containers[index], containerOverride)
	}
	return nil
}

func overrideContainer(container object.Fields, override commonv1.Container) {
	if override.Image != "" {
		container["image"] = override.Image
	}
	if len(override.Args) > 0 {
		container["args"] = mergeArgs(object.Get[[]any](container, "args"), override.Args)
	}
	for _, variable := range override.Env {
		upsertByName(container, "env", toUnstructured(&variable))
	}
	if override.Resources != nil {
		overrideResources(container, override.Resources)
	}
}

// mergeArgs appends extraArgs to baseArgs, and removes each --flag=value in baseArgs that extraArgs also sets.
// Replacing the whole list would drop the flags that a later release adds.
func mergeArgs(baseArgs []any, extraArgs []string) []any {
	mergedArgs := slices.DeleteFunc(baseArgs, func(arg any) bool {
		flag, _, hasValue := strings.Cut(fmt.Sprint(arg), "=")
		return hasValue && strings.HasPrefix(flag, "-") &&
			slices.ContainsFunc(extraArgs, func(extraArg string) bool { return strings.HasPrefix(extraArg, flag+"=") })
	})
	for _, arg := range extraArgs {
		mergedArgs = append(mergedArgs, arg)
	}
	return mergedArgs
}

// overrideResources sets requests and limits. It also adjusts a base value that would make a request exceed its limit.
func overrideResources(container object.Fields, override *corev1.ResourceRequirements) {
	setQuantity := func(field string, name corev1.ResourceName, quantity resource.Quantity) {
		object.EnsureMap(container, "resources", field)[string(name)] = quantity.String()
	}
	parseQuantity := func(field string, name corev1.ResourceName) (resource.Quantity, error) {
		return resource.ParseQuantity(fmt.Sprint(object.Get[any](container, "resources", field, string(name))))
	}
	for name, limit := range override.Limits {
		setQuantity("limits", name, limit)
		if request, err := parseQuantity("requests", name); err == nil && request.Cmp(limit) > 0 {
			setQuantity("requests", name, limit)
		}
	}
	for name, request := range override.Requests {
		setQuantity("requests", name, request)
		_, isLimitOverridden := override.Limits[name]
		if limit, err := parseQuantity("limits", name); err == nil && !isLimitOverridden && limit.Cmp(request) < 0 {
			setQuantity("limits", name, request)
		}
	}
	if len(override.Claims) > 0 {
		object.EnsureMap(container, "resources")["claims"] = toUnstructuredList(override.Claims)
	}
}
