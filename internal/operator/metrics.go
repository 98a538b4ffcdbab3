package operator

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

// statusMetrics exports the DataScienceCluster's status as Prometheus metrics. It runs only in the leader, so that
// replicas export no duplicate series.
type statusMetrics struct {
	cache                               cache.Cache
	readyGauge, stalledGauge, infoGauge *prometheus.GaugeVec
	convergeHistogram                   *prometheus.HistogramVec

	// mutex prevents a scrape from reading a partial update.
	mutex sync.Mutex
	// notReadySince maps a component key to the time when the component was first observed not Ready.
	notReadySince map[string]time.Time
}

func newStatusMetrics(cache cache.Cache) *statusMetrics {
	newGauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		return prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, append(labels, "component"))
	}
	return &statusMetrics{
		cache: cache, notReadySince: map[string]time.Time{},
		readyGauge:   newGauge("dais_component_ready", "1 if the component's Ready condition is True."),
		stalledGauge: newGauge("dais_component_stalled", "1 if the component's Stalled condition is True."),
		infoGauge: newGauge("dais_component_info", "Always 1; the labels are the component's management state, Ready reason and version.",
			"state", "reason", "version"),
		convergeHistogram: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "dais_component_converge_seconds", Help: "Seconds from when a component became not Ready until it became Ready.",
			Buckets: prometheus.ExponentialBuckets(0.5, 2, 12),
		}, []string{"component"}),
	}
}

// Start implements manager.Runnable.
func (m *statusMetrics) Start(ctx context.Context) error {
	err := metrics.Registry.Register(m)
	if errors.As(err, &prometheus.AlreadyRegisteredError{}) {
		return nil // The registry is global, and tests run several managers in one process.
	} else if err != nil {
		return fmt.Errorf("registering the status metrics: %w", err)
	}
	defer metrics.Registry.Unregister(m)

	informer, err := m.cache.GetInformer(ctx, &platformv1.DataScienceCluster{}, cache.BlockUntilSynced(false))
	if err != nil {
		return fmt.Errorf("getting the DataScienceCluster informer: %w", err)
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(dsc any) { m.observeStatus(dsc.(*platformv1.DataScienceCluster).Status) },
		UpdateFunc: func(_, dsc any) { m.observeStatus(dsc.(*platformv1.DataScienceCluster).Status) },
		DeleteFunc: func(any) { m.observeStatus(platformv1.DataScienceClusterStatus{}) },
	})
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("adding the metrics handler to the DataScienceCluster informer: %w", err)
	}
	<-ctx.Done()
	return nil
}

func (m *statusMetrics) observeStatus(status platformv1.DataScienceClusterStatus) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.readyGauge.Reset()
	m.stalledGauge.Reset()
	m.infoGauge.Reset()
	gaugeValues := map[bool]float64{true: 1}
	for _, kind := range componentsv1.Kinds {
		result, hasCondition := conditions.FindResult(status.Conditions, kind.GetConditionType())
		if !hasCondition {
			delete(m.notReadySince, kind.Key)
			continue
		}
		summary := status.Components[kind.Key]
		m.readyGauge.WithLabelValues(kind.Key).Set(gaugeValues[result.Ready])
		m.stalledGauge.WithLabelValues(kind.Key).Set(gaugeValues[result.IsStalled()])
		m.infoGauge.WithLabelValues(string(summary.ManagementState), string(result.Reason), summary.Version, kind.Key).Set(1)

		switch startTime, wasNotReady := m.notReadySince[kind.Key]; {
		case result.Ready && wasNotReady:
			m.convergeHistogram.WithLabelValues(kind.Key).Observe(time.Since(startTime).Seconds())
			delete(m.notReadySince, kind.Key)
		case !result.Ready && !wasNotReady:
			m.notReadySince[kind.Key] = time.Now()
		}
	}
}

// Describe implements prometheus.Collector.
func (m *statusMetrics) Describe(descriptions chan<- *prometheus.Desc) {
	for _, collector := range m.listCollectors() {
		collector.Describe(descriptions)
	}
}

// Collect implements prometheus.Collector.
func (m *statusMetrics) Collect(samples chan<- prometheus.Metric) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, collector := range m.listCollectors() {
		collector.Collect(samples)
	}
}

func (m *statusMetrics) listCollectors() []prometheus.Collector {
	return []prometheus.Collector{m.readyGauge, m.stalledGauge, m.infoGauge, m.convergeHistogram}
}
