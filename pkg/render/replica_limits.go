package render

import (
	"fmt"
	"strconv"

	"github.com/dais-platform/dais/pkg/object"
)

// maxReplicasAnnotation, on a workload, is the largest replica count that the admin may set.
const maxReplicasAnnotation = "dais.dev/max-replicas"

// getReplicaLimits returns the maxReplicasAnnotation of each object that has one.
func getReplicaLimits(objects []object.Object) (map[object.Ref]int64, error) {
	limits := map[object.Ref]int64{}
	for _, o := range objects {
		value := object.Get[any](o.Content.Object, "metadata", "annotations", maxReplicasAnnotation)
		if value == nil {
			continue
		}
		limit, err := strconv.ParseInt(fmt.Sprint(value), 10, 32)
		if err != nil || limit < 1 {
			return nil, fmt.Errorf("%s: annotation %s must be a positive integer, not %q", o.Ref, maxReplicasAnnotation, fmt.Sprint(value))
		}
		limits[o.Ref] = limit
	}
	return limits, nil
}

// checkReplicaLimits rejects a workload whose replica count exceeds its entry in limits.
func checkReplicaLimits(objects []object.Object, limits map[object.Ref]int64) error {
	for _, o := range objects {
		limit, hasLimit := limits[o.Ref]
		if !hasLimit {
			continue
		}
		// A patch can also write the count as a floating-point number. The API server rejects any other type.
		replicas, _ := strconv.ParseFloat(fmt.Sprint(object.Get[any](o.Content.Object, "spec", "replicas")), 64)
		if replicas > float64(limit) {
			return newInvalidSpecErrorf("%s: the replica count %v exceeds %d, the maximum with the component's current options; "+
				"lower it in workloads or patches", o.Ref, replicas, limit)
		}
	}
	return nil
}
