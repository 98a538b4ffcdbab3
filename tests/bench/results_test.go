package main

import (
	"regexp"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestInstallTargetComparesMedianWithEitherLimit(t *testing.T) {
	for name, testCase := range map[string]struct {
		secondsBySubject map[string][]int
		expected         OmegaMatcher
	}{
		"within the peer limit despite an outlier": {
			map[string][]int{daisName: {5, 90, 4}, peerName: {10}, baselineName: {2}},
			ContainSubstring("| Install: time | 5.0 s | Peer 10.0 s, Baseline 2.0 s | 0.50, 2.50 | 0.5 or 1.1 | yes |"),
		},
		"within the baseline limit": {
			map[string][]int{daisName: {8}, peerName: {10}, baselineName: {7, 9}},
			ContainSubstring("| 0.80, 1.00 | 0.5 or 1.1 | yes |"),
		},
		"above both limits": {
			map[string][]int{daisName: {8}, peerName: {10}, baselineName: {4}},
			ContainSubstring("| 0.80, 2.00 | 0.5 or 1.1 | no |"),
		},
		"omitted without peer samples": {
			map[string][]int{daisName: {8}, baselineName: {8}},
			BeEmpty(),
		},
	} {
		t.Run(name, func(t *testing.T) {
			var results resultSet
			for subjectName, runSeconds := range testCase.secondsBySubject {
				for _, seconds := range runSeconds {
					results.addSample(resultRow{name: "peer/install", subjectName: subjectName}, sample{duration: time.Duration(seconds) * time.Second})
				}
			}
			NewWithT(t).Expect(results.formatTargetTable()).To(testCase.expected)
		})
	}
}

func TestTargetsReferenceExistingRows(t *testing.T) {
	var rowNames []string
	for _, experiment := range (&benchmark{peerConfigPath: "peer.yaml"}).listExperiments() {
		for _, step := range experiment.steps {
			rowNames = append(rowNames, experiment.getRowName(step))
		}
	}
	for _, target := range performanceTargets {
		NewWithT(t).Expect(target.rowName).To(BeElementOf(rowNames))
		for _, limit := range target.limits {
			NewWithT(t).Expect(limit.rowName).To(Or(BeEmpty(), BeElementOf(rowNames)))
		}
	}
}

func TestSelectStepsPrependsInstallAndAppliesRunCounts(t *testing.T) {
	b := benchmark{
		runPattern: *regexp.MustCompile("steady-state|restart"), skipPattern: *regexp.MustCompile("^$"),
		runCount: 2, slowRunCount: 1,
	}
	testExperiment := experiment{name: "catalog", steps: []step{installStep, steadyStateStep, outageStep, restartStep}}
	for runIndex, expectedNames := range [][]string{{"install", "steady-state", "restart"}, {"install", "restart"}, nil} {
		var names []string
		for _, step := range b.selectSteps(testExperiment, runIndex) {
			names = append(names, step.name)
		}
		NewWithT(t).Expect(names).To(Equal(expectedNames), "run %d", runIndex)
	}
}
