package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/procfs"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// An operator is idle once it has sent no request, and used at most maxIdleCPUTime, for idlePeriod.
const (
	idlePeriod     = 2 * time.Second
	maxIdleCPUTime = 30 * time.Millisecond
)

// resourceUsage is the cumulative usage of an operator. requests excludes Lease requests.
type resourceUsage struct {
	requests []controlplane.Request
	cpuTime  time.Duration
}

func (t *trial) readUsage() (resourceUsage, error) {
	if err := t.process.Err(); err != nil {
		return resourceUsage{}, err
	}
	proc, err := procfs.NewProc(t.process.GetPID())
	if err != nil {
		return resourceUsage{}, err
	}
	stat, err := proc.Stat()
	if err != nil {
		return resourceUsage{}, err
	}
	username := controlplane.GetServiceAccountUsername(t.operator.serviceAccount.Namespace, t.operator.serviceAccount.Name)
	requests, err := t.controlPlane.ListRequests(username)
	return resourceUsage{
		requests: slices.DeleteFunc(requests, func(request controlplane.Request) bool { return request.Resource == "leases" }),
		cpuTime:  time.Duration(stat.CPUTime() * float64(time.Second)),
	}, err
}

// waitUntilIdle blocks until the operator is idle, and returns its usage.
func (t *trial) waitUntilIdle(ctx context.Context) (usage resourceUsage, err error) {
	var lastActiveUsage resourceUsage
	lastActiveTime := time.Now()
	err = wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(context.Context) (_ bool, err error) {
		usage, err = t.readUsage()
		if len(usage.requests) > len(lastActiveUsage.requests) || usage.cpuTime > lastActiveUsage.cpuTime+maxIdleCPUTime {
			lastActiveUsage, lastActiveTime = usage, time.Now()
		}
		return time.Since(lastActiveTime) >= idlePeriod, err
	})
	if err != nil {
		return resourceUsage{}, fmt.Errorf("waiting for the operator to become idle: %w", err)
	}
	return usage, nil
}

// collectSample waits until the operator is idle, and returns duration with the usage since the previous sample.
func (t *trial) collectSample(ctx context.Context, duration time.Duration) (sample, error) {
	usage, err := t.waitUntilIdle(ctx)
	if err != nil {
		return sample{}, err
	}
	proc, err := procfs.NewProc(t.process.GetPID())
	if err != nil {
		return sample{}, err
	}
	status, err := proc.NewStatus()
	result := sample{
		duration:          duration,
		requests:          usage.requests[len(t.previousUsage.requests):],
		cpuTime:           usage.cpuTime - t.previousUsage.cpuTime,
		residentBytes:     status.VmRSS,
		peakResidentBytes: status.VmHWM,
	}
	result.writtenObjectCount = t.countWrittenObjects(result.requests)
	t.previousUsage = usage
	return result, err
}

// recordAdminRequests adds the requests that the admin user sends during runOperation to the sample that it returns.
func (t *trial) recordAdminRequests(runOperation func() (sample, error)) (sample, error) {
	previousRequests, err := t.controlPlane.ListRequests(controlplane.AdminUser)
	if err != nil {
		return sample{}, err
	}
	result, err := runOperation()
	if err != nil {
		return sample{}, err
	}
	allRequests, err := t.controlPlane.ListRequests(controlplane.AdminUser)
	if err != nil {
		return sample{}, err
	}
	result.requests = allRequests[len(previousRequests):]
	result.writtenObjectCount = t.countWrittenObjects(result.requests)
	return result, nil
}

// countWrittenObjects returns the number of expected objects that are the target of a write in requests.
func (t *trial) countWrittenObjects(requests []controlplane.Request) (count int) {
	type objectKey struct{ resource, name string }
	writtenKeys := sets.New[objectKey]()
	for _, request := range requests {
		if request.IsWrite() {
			writtenKeys.Insert(objectKey{request.Resource, request.Name})
		}
	}
	for _, object := range t.expectedObjects {
		gvk := object.GroupVersionKind()
		mapping, err := t.client.RESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version)
		// A kind that is not served cannot have been written.
		if err == nil && writtenKeys.Has(objectKey{mapping.Resource.Resource, object.GetName()}) {
			count++
		}
	}
	return count
}
