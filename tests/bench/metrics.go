package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// A sample is the measurement of one run of one row.
type sample struct {
	duration, cpuTime time.Duration
	requests          []controlplane.Request
	// writtenObjectCount is the number of the subject's expected objects that received a write request.
	writtenObjectCount int
	// residentBytes is the resident set size when idle, and peakResidentBytes its maximum since the process started.
	residentBytes, peakResidentBytes uint64
}

// A metric is one column of a result table.
type metric struct {
	name        string
	getValue    func(sample) float64
	formatValue func(float64) string
}

var (
	durationMetric       = metric{"Time", func(s sample) float64 { return s.duration.Seconds() }, formatSeconds}
	requestsMetric       = metric{"Requests", func(s sample) float64 { return float64(len(s.requests)) }, formatCount}
	writesMetric         = metric{"Writes", countWrites, formatCount}
	writtenObjectsMetric = metric{"Objects written", func(s sample) float64 { return float64(s.writtenObjectCount) }, formatCount}
	cpuMetric            = metric{"CPU", func(s sample) float64 { return s.cpuTime.Seconds() }, formatSeconds}
	memoryMetric         = metric{"Memory", func(s sample) float64 { return float64(s.residentBytes) }, formatMebibytes}
	peakMemoryMetric     = metric{"Peak", func(s sample) float64 { return float64(s.peakResidentBytes) }, formatMebibytes}

	allMetrics = []metric{durationMetric, requestsMetric, writesMetric, writtenObjectsMetric, cpuMetric, memoryMetric, peakMemoryMetric}
)

func countWrites(s sample) (writeCount float64) {
	for _, request := range s.requests {
		if request.IsWrite() {
			writeCount++
		}
	}
	return writeCount
}

func formatCount(count float64) string { return fmt.Sprint(count) }

func formatSeconds(seconds float64) string {
	switch {
	case seconds == 0:
		return "–"
	case seconds < 1:
		return fmt.Sprintf("%.0f ms", seconds*1000)
	}
	return fmt.Sprintf("%.1f s", seconds)
}

func formatMebibytes(byteCount float64) string {
	if byteCount == 0 {
		return "–"
	}
	return fmt.Sprintf("%.0f MiB", byteCount/(1<<20))
}

func (m metric) computeMedian(samples []sample) float64 {
	values := make([]float64, len(samples))
	for i, sample := range samples {
		values[i] = m.getValue(sample)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// formatMedians returns one table cell per metric.
func formatMedians(samples []sample) (cells []string) {
	for _, metric := range allMetrics {
		cells = append(cells, metric.formatValue(metric.computeMedian(samples)))
	}
	return cells
}
