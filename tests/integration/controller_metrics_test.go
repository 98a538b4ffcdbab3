package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// sumMetric sums one of controller-runtime's metrics over the series that have labelValue, or over all if it is empty.
func sumMetric(name, labelValue string) (sum float64) {
	GinkgoHelper()
	families, err := metrics.Registry.Gather()
	Expect(err).NotTo(HaveOccurred())
	for _, family := range families {
		for _, series := range family.GetMetric() {
			hasLabelValue := labelValue == ""
			for _, label := range series.GetLabel() {
				hasLabelValue = hasLabelValue || label.GetValue() == labelValue
			}
			if family.GetName() == name && hasLabelValue {
				sum += series.GetCounter().GetValue() + series.GetGauge().GetValue()
			}
		}
	}
	return sum
}

// newReconcileCounter returns a function that counts a controller's reconciles from now on.
func newReconcileCounter(controller string) func() float64 {
	initialCount := sumMetric("controller_runtime_reconcile_total", controller)
	return func() float64 { return sumMetric("controller_runtime_reconcile_total", controller) - initialCount }
}
