package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dais-platform/dais/internal/plan"
	"github.com/dais-platform/dais/pkg/deploy"
)

// actionStyles lists the symbol and the style of each action, in the order of the summary line.
var actionStyles = []struct {
	action deploy.Action
	symbol string
	style  textStyle
}{
	{deploy.ActionCreate, "+", styleGreen},
	{deploy.ActionUpdate, "~", styleYellow},
	{deploy.ActionRepair, "~", styleYellow},
	{deploy.ActionAdopt, "~", styleYellow},
	{deploy.ActionRecreate, "±", styleRed},
	{deploy.ActionOrphan, "~", styleYellow},
	{deploy.ActionDelete, "-", styleRed},
	{deploy.ActionRetain, "=", styleNone},
}

// diffLineStyles maps the first byte of a unified diff line to its style.
var diffLineStyles = map[byte]textStyle{'+': styleGreen, '-': styleRed}

func formatActionLine(styler textStyler, action deploy.Action, description string) string {
	line := fmt.Sprintf("%-9s %s", strings.ToLower(string(action)), description)
	for _, entry := range actionStyles {
		if entry.action == action {
			line = styler.applyStyle(entry.style, entry.symbol+" "+line)
		}
	}
	return "  " + line + "\n"
}

func formatPlan(styler textStyler, result plan.Plan) string {
	var text strings.Builder
	for _, component := range result.Components {
		text.WriteString(styler.applyStyle(styleBold, component.Key) + ": " + formatComponentHeading(component) + "\n")
		for line := range strings.Lines(component.Message) {
			text.WriteString(styler.applyStyle(styleRed, "  ! "+string(component.Reason)+": ") + strings.TrimSuffix(line, "\n") + "\n")
		}
		if component.IsBlocked() && len(component.Changes) > 0 {
			text.WriteString("  Once that is resolved:\n")
		}
		for _, change := range component.Changes {
			text.WriteString(formatPlannedChange(styler, change))
		}
	}
	return text.String() + formatPlanSummary(result)
}

func formatPlannedChange(styler textStyler, change plan.Change) string {
	description := change.GetRef().String()
	if change.Restarts {
		description += ", and restart its pods"
	}
	if change.Migrates {
		description += ", and migrate its objects"
	}
	text := formatActionLine(styler, change.Action, description)
	var diff strings.Builder
	for line := range strings.Lines(change.Diff) {
		diff.WriteString("      " + styler.applyStyle(diffLineStyles[line[0]], strings.TrimSuffix(line, "\n")) + "\n")
	}
	return text + diff.String()
}

func formatComponentHeading(component plan.Component) string {
	fields := []string{string(component.State)}
	if len(component.RequiredBy) > 0 {
		fields[0] += " " + formatRequiredBy(component.RequiredBy)
	}
	if component.FromVersion != "" && component.ToVersion != "" && component.FromVersion != component.ToVersion {
		fields = append(fields, component.FromVersion+" to "+component.ToVersion)
	} else if version := cmp.Or(component.ToVersion, component.FromVersion); version != "" {
		fields = append(fields, version)
	}
	if !component.IsBlocked() && len(component.Changes) == 0 {
		fields = append(fields, "no changes")
	}
	return strings.Join(fields, ", ")
}

// formatPlanSummary counts the changes by action. It names a blocked component instead of counting its changes.
func formatPlanSummary(result plan.Plan) string {
	countByAction, restartCount := map[deploy.Action]int{}, 0
	var blockedFields []string
	for _, component := range result.Components {
		if component.IsBlocked() {
			blockedFields = append(blockedFields, component.Key+" is blocked")
			continue
		}
		for _, change := range component.Changes {
			countByAction[change.Action]++
			if change.Restarts {
				restartCount++
			}
		}
	}
	var fields []string
	for _, entry := range actionStyles {
		if count := countByAction[entry.action]; count > 0 {
			fields = append(fields, fmt.Sprintf("%d to %s", count, strings.ToLower(string(entry.action))))
		}
	}
	if restartCount > 0 {
		fields = append(fields, fmt.Sprintf("%d to restart", restartCount))
	}
	return "Plan: " + cmp.Or(strings.Join(append(fields, blockedFields...), ", "), "no changes") + ".\n"
}
