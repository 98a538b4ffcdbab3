package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/cluster/process"
)

const stepTimeout = 10 * time.Minute

// A trial is one run of one subject on a new cluster.
type trial struct {
	subject
	controlPlane *controlplane.ControlPlane
	client       client.WithWatch

	command process.Command
	process *process.Process
	// previousUsage is the operator's cumulative usage at the previous sample.
	previousUsage resourceUsage
}

func (b *benchmark) runTrial(ctx context.Context, experiment experiment, subject subject, steps []step) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	hasFixtures := experiment.generateFixtures != nil
	if hasFixtures {
		subject.initialObjects = slices.Concat(subject.initialObjects, experiment.generateFixtures())
	}
	// kube-controller-manager keeps its default rate limit, unless it must process thousands of fixtures first.
	controlPlane, err := controlplane.Start(ctx, controlplane.Options{Install: subject.initialObjects, Audit: true, Throttled: !hasFixtures})
	if err != nil {
		return err
	}
	defer controlPlane.Stop()

	t := &trial{subject: subject, controlPlane: controlPlane}
	if t.client, err = client.NewWithWatch(controlPlane.Config, client.Options{FieldOwner: "bench"}); err != nil {
		return err
	}
	logPath := filepath.Join(b.logDirectory, experiment.name+"-"+strings.ToLower(subject.name)+".log")
	if subject.operator == nil {
		steps = []step{baselineStep}
	} else if err := t.prepareOperator(ctx, experiment.latency, logPath); err != nil {
		return err
	}
	for _, step := range steps {
		stepCtx, cancel := context.WithTimeout(ctx, stepTimeout)
		result, err := step.measure(stepCtx, t)
		cancel()
		if err != nil {
			return fmt.Errorf("running step %q (logs are in %s): %w", step.name, b.logDirectory, err)
		}
		row := resultRow{name: experiment.getRowName(step), subjectName: subject.name, tableTitle: experiment.title, title: step.title}
		log.Printf("%-28s %-8s %s", row.name, subject.name, strings.Join(formatMedians([]sample{result}), "  "))
		b.results.addSample(row, result)
	}
	return nil
}

// prepareOperator builds the operator's command and kubeconfig, and applies its prerequisites.
func (t *trial) prepareOperator(ctx context.Context, latency time.Duration, logPath string) error {
	config, err := t.controlPlane.NewServiceAccountConfig(ctx, t.operator.serviceAccount.Namespace, t.operator.serviceAccount.Name)
	if err != nil {
		return err
	}
	if latency > 0 {
		proxyAddress, err := startLatencyProxy(ctx, strings.TrimPrefix(config.Host, "https://"), latency)
		if err != nil {
			return err
		}
		config.Host = "https://" + proxyAddress
	}
	kubeconfigPath := filepath.Join(t.controlPlane.Dir, "operator.kubeconfig")
	t.command = process.Command{
		Path: t.operator.command[0],
		Args: t.operator.command[1:],
		Env:  append(slices.Clip(t.operator.env), "KUBECONFIG="+kubeconfigPath),
		Log:  logPath,
	}
	return errors.Join(
		controlplane.WriteKubeconfig(config, kubeconfigPath),
		os.RemoveAll(logPath),
		controlplane.ApplyObjects(ctx, t.controlPlane.Config, t.operator.prerequisites...),
	)
}

// restartOperator stops the operator if it is running, starts a new process, and returns its start time.
func (t *trial) restartOperator() (startTime time.Time, err error) {
	if t.process != nil {
		t.process.Stop()
	}
	t.previousUsage.cpuTime = 0
	startTime = time.Now()
	t.process, err = t.controlPlane.RunProcess(t.command)
	return startTime, err
}

// listOwnedObjects returns the expected objects that have an owner reference. It fails if any expected object is missing.
func (t *trial) listOwnedObjects(ctx context.Context) (ownedObjects []*metav1.PartialObjectMetadata, err error) {
	for _, object := range t.expectedObjects {
		liveObject := &metav1.PartialObjectMetadata{}
		liveObject.SetGroupVersionKind(object.GroupVersionKind())
		if err := t.client.Get(ctx, client.ObjectKeyFromObject(object), liveObject); err != nil {
			return nil, fmt.Errorf("getting expected %s %q: %w", object.GetKind(), object.GetName(), err)
		}
		if len(liveObject.OwnerReferences) > 0 {
			ownedObjects = append(ownedObjects, liveObject)
		}
	}
	return ownedObjects, nil
}

func (t *trial) patchClusterCR(ctx context.Context, patch jsonObject) error {
	patchJSON, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return t.client.Patch(ctx, t.operator.clusterCR.DeepCopy(), client.RawPatch(types.MergePatchType, patchJSON))
}
