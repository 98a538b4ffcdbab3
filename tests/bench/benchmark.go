package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
)

// benchmark contains the flag values and the results of one invocation.
type benchmark struct {
	runPattern, skipPattern regexp.Regexp
	runCount, slowRunCount  int
	daisBinary, daisArgs    string
	daisManifestsDirectory  string
	peerConfigPath          string
	logDirectory            string
	verbose                 bool
	splitCRDs               bool

	// tempDirectory contains generated manifests and repository clones.
	tempDirectory string
	results       resultSet
}

// runAndPrintResults prints the results that runMeasurements recorded, also after an error or an interrupt.
func (b *benchmark) runAndPrintResults(ctx context.Context, runMeasurements func(context.Context) error) (err error) {
	if err := os.MkdirAll(b.logDirectory, 0o750); err != nil {
		return err
	}
	if b.tempDirectory, err = os.MkdirTemp("", "dais-bench-"); err != nil {
		return err
	}
	err = errors.Join(runMeasurements(ctx), os.RemoveAll(b.tempDirectory))
	if err == nil && len(b.results.rows) == 0 {
		return fmt.Errorf("no row matches -run=%q and -skip=%q: see -list; the peer/ rows require -peer", &b.runPattern, &b.skipPattern)
	}
	fmt.Print(b.results.formatMarkdown(b.verbose))
	return err
}

func (b *benchmark) printRowNames() {
	for _, experiment := range b.listExperiments() {
		for _, step := range experiment.steps {
			suffix := ""
			if experiment.isSlow || step.isSlow {
				suffix = " (slow)"
			}
			fmt.Printf("%-28s %s%s\n", experiment.getRowName(step), step.title, suffix)
		}
	}
}

func (b *benchmark) runExperiments(ctx context.Context) error {
	var errs []error
	for _, experiment := range b.listExperiments() {
		if err := b.runExperiment(ctx, experiment); err != nil {
			errs = append(errs, fmt.Errorf("running experiment %q: %w", experiment.name, err))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return errors.Join(errs...)
}

// runExperiment interleaves the runs of the subjects, so that a temporary load on the machine does not bias one of them.
func (b *benchmark) runExperiment(ctx context.Context, experiment experiment) error {
	if len(b.selectSteps(experiment, 0)) == 0 {
		return nil
	}
	subjects, err := experiment.loadSubjects(ctx)
	if err != nil {
		return err
	}
	for runIndex := 0; ; runIndex++ {
		steps := b.selectSteps(experiment, runIndex)
		if len(steps) == 0 {
			return nil
		}
		for _, subject := range subjects {
			if err := b.runTrial(ctx, experiment, subject, steps); err != nil {
				return fmt.Errorf("measuring subject %q: %w", subject.name, err)
			}
		}
	}
}

// selectSteps returns the selected steps whose run count exceeds runIndex, preceded by installStep, which all depend on.
func (b *benchmark) selectSteps(experiment experiment, runIndex int) []step {
	steps := slices.DeleteFunc(slices.Clone(experiment.steps), func(step step) bool {
		runCount := b.runCount
		if experiment.isSlow || step.isSlow {
			runCount = b.slowRunCount
		}
		return runIndex >= runCount || !b.isRowSelected(experiment.getRowName(step))
	})
	if len(steps) > 0 && steps[0].name != installStep.name {
		return slices.Insert(steps, 0, installStep)
	}
	return steps
}

func (b *benchmark) isRowSelected(rowName string) bool {
	return b.runPattern.MatchString(rowName) && !b.skipPattern.MatchString(rowName)
}
