package main

import (
	"cmp"
	"fmt"
	"strings"
)

// A performanceTarget is met when Dais's median of metric in the row is within at least one of the limits.
type performanceTarget struct {
	title   string
	rowName string
	metric  metric
	limits  []limit
}

// A limit is factor times the median of a reference subject. If subjectName is empty, factor is an absolute limit.
type limit struct {
	factor      float64
	subjectName string
	// rowName defaults to the target's row.
	rowName string
}

func newPeerLimit(factor float64) []limit    { return []limit{{factor: factor, subjectName: peerName}} }
func newAbsoluteLimit(value float64) []limit { return []limit{{factor: value}} }

func newDaisLimit(factor float64, rowName string) []limit {
	return []limit{{factor: factor, subjectName: daisName, rowName: rowName}}
}

var performanceTargets = []performanceTarget{
	{"Install: time", "peer/install", durationMetric, append(newPeerLimit(0.5), limit{factor: 1.1, subjectName: baselineName})},
	{"Install: requests", "peer/install", requestsMetric, newPeerLimit(0.5)},
	{"Install: CPU", "peer/install", cpuMetric, newPeerLimit(0.25)},
	{"Memory, idle", "peer/install", memoryMetric, newPeerLimit(0.25)},
	{"Memory, peak", "peer/install", peakMemoryMetric, newPeerLimit(0.33)},
	{"Restart: writes", "peer/restart", writesMetric, newAbsoluteLimit(0)},
	{"Restart: requests", "peer/restart", requestsMetric, newPeerLimit(0.2)},
	{"Restart: CPU", "peer/restart", cpuMetric, newPeerLimit(0.2)},
	{"Steady state: requests", "peer/steady-state", requestsMetric, newAbsoluteLimit(0)},
	{"Repair an edit: time", "peer/repair-edit", durationMetric, newPeerLimit(0.5)},
	{"Repair an edit: requests", "peer/repair-edit", requestsMetric, newAbsoluteLimit(3)},
	{"Repair a deletion: time", "peer/repair-delete", durationMetric, newPeerLimit(0.5)},
	{"Repair a deletion: requests", "peer/repair-delete", requestsMetric, newAbsoluteLimit(3)},
	{"Report an outage: time", "peer/outage", durationMetric, newPeerLimit(0.5)},
	{"Remove all components: time", "peer/remove", durationMetric, newPeerLimit(0.5)},
	{"All components, restart: writes", "catalog/restart", writesMetric, newAbsoluteLimit(0)},
	{"All components, steady state: requests", "catalog/steady-state", requestsMetric, newAbsoluteLimit(0)},
	{"One override: objects written", "catalog/override", writtenObjectsMetric, newAbsoluteLimit(1)},
	{"With unrelated objects: memory", "unrelated-objects/install", memoryMetric, newDaisLimit(1.1, "catalog/install")},
	{"1,000 versus 100 objects, install: CPU", "1000/install", cpuMetric, newDaisLimit(10, "100/install")},
	{"1,000 versus 100 objects, repair: requests", "1000/repair-edit", requestsMetric, newDaisLimit(1, "100/repair-edit")},
}

// formatTargetTable returns the table of the targets whose rows were all measured, or "" if there are none.
func (r *resultSet) formatTargetTable() string {
	var tableBody string
	for _, target := range performanceTargets {
		if cells, isMeasured := r.evaluateTarget(target); isMeasured {
			tableBody += formatTableRow(cells...)
		}
	}
	if tableBody == "" {
		return ""
	}
	return formatTableHeader("Targets", "Operation", "Dais", "Reference", "Ratio", "Limit", "Met") + tableBody
}

func (r *resultSet) evaluateTarget(target performanceTarget) (cells []string, isMeasured bool) {
	daisValue, isMeasured := r.findMedian(target.metric, target.rowName, daisName)
	if !isMeasured {
		return nil, false
	}
	var references, ratios, factors []string
	metCell := "no"
	for _, limit := range target.limits {
		referenceValue := 1.0
		if limit.subjectName != "" {
			referenceValue, isMeasured = r.findMedian(target.metric, cmp.Or(limit.rowName, target.rowName), limit.subjectName)
			if !isMeasured {
				return nil, false
			}
			references = append(references, limit.subjectName+" "+target.metric.formatValue(referenceValue))
			ratios = append(ratios, fmt.Sprintf("%.2f", daisValue/referenceValue))
		}
		factors = append(factors, fmt.Sprint(limit.factor))
		if daisValue <= limit.factor*referenceValue {
			metCell = "yes"
		}
	}
	return []string{
		target.title, target.metric.formatValue(daisValue),
		strings.Join(references, ", "), strings.Join(ratios, ", "), strings.Join(factors, " or "), metCell,
	}, true
}

func (r *resultSet) findMedian(metric metric, rowName, subjectName string) (median float64, isMeasured bool) {
	index := r.findRowIndex(rowName, subjectName)
	if index < 0 {
		return 0, false
	}
	return metric.computeMedian(r.rows[index].samples), true
}
