package main

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// An experiment runs the same steps for each of its subjects, each on a new cluster.
type experiment struct {
	name, title  string
	loadSubjects subjectLoader
	// steps must begin with installStep.
	steps []step
	// generateFixtures returns additional objects that exist before the operator starts. It may be nil.
	generateFixtures func() []*unstructured.Unstructured
	// latency is added to each round trip between the operator and the API server.
	latency time.Duration
	isSlow  bool
}

func (e experiment) getRowName(step step) string { return e.name + "/" + step.name }

func (b *benchmark) listExperiments() []experiment {
	commonSteps := []step{installStep, steadyStateStep, repairEditStep, repairDeleteStep, outageStep}
	experiments := []experiment{{
		name: "catalog", title: "All built-in components",
		loadSubjects: addBaseline(b.loadBuiltInSubjects),
		steps:        slices.Concat(commonSteps, []step{overrideStep, restartStep}, b.listUpgradeSteps(), []step{removeStep}),
	}, {
		name: "cli", title: "CLI commands, with all components installed",
		loadSubjects: b.loadLeaderSubjects, isSlow: true,
		steps: append([]step{installStep}, b.listCommandSteps()...),
	}, {
		name: "unrelated-objects", title: "All components, with 2,000 namespaces and 20,000 unrelated objects",
		loadSubjects: b.loadBuiltInSubjects, generateFixtures: generateUnrelatedObjects, isSlow: true,
		steps: []step{installStep, restartStep},
	}, {
		name: "crds", title: "All components, with 500 unrelated CRDs",
		loadSubjects: b.loadBuiltInSubjects, generateFixtures: generateUnrelatedCRDs, isSlow: true,
		steps: []step{installStep, restartStep},
	}, {
		name: "projects", title: "All components, with 1,000 projects",
		loadSubjects: b.loadBuiltInSubjects, generateFixtures: generateProjectNamespaces, isSlow: true,
		steps: []step{installStep, addProjectStep, restartStep},
	}, {
		name: "latency", title: "All components, with 20 ms of network latency",
		loadSubjects: b.loadBuiltInSubjects, latency: 20 * time.Millisecond, isSlow: true,
		steps: []step{installStep, repairEditStep, restartStep, removeStep},
	}, {
		name: "100", title: "A synthetic component of 100 objects",
		loadSubjects: b.newSyntheticLoader(100), isSlow: true,
		steps: []step{installStep, repairEditStep, restartStep, blockedRemovalStep},
	}, {
		name: "1000", title: "A synthetic component of 1,000 objects",
		loadSubjects: b.newSyntheticLoader(1000), isSlow: true,
		steps: []step{installStep, repairEditStep, restartStep},
	}}
	if b.peerConfigPath == "" {
		return experiments
	}
	return slices.Insert(experiments, 0, experiment{
		name: "peer", title: "Comparison with the peer, on the peer's objects",
		loadSubjects: addBaseline(b.loadPeerSubjects),
		steps:        slices.Concat(commonSteps, []step{restartStep, removeStep}),
	})
}
