package cli

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/status"
	"github.com/dais-platform/dais/pkg/conditions"
)

// statusRow is one node of the status tree.
type statusRow struct {
	name, state string
	style       textStyle
	// extraColumns follow the state on the same line. Empty strings are omitted.
	extraColumns []string
	// messages are printed below the row, as its child nodes.
	messages []string
	// isProgressing is true if messages describe only normal progress.
	isProgressing bool
}

// stateStyles maps the platform's phases and the operator's states to styles. The default is styleYellow.
var stateStyles = map[string]textStyle{
	conditions.Ready: styleGreen, status.OperatorRunning: styleGreen,
	conditions.Stalled: styleRed, status.OperatorDown: styleRed,
}

func newPlatformRow(report status.Report) statusRow {
	return statusRow{
		name: platformv1.InstanceName, state: report.Phase, style: cmp.Or(stateStyles[report.Phase], styleYellow),
		extraColumns: []string{report.Version}, messages: report.Messages,
	}
}

func newComponentRow(component status.Component) statusRow {
	row := statusRow{name: component.Key, extraColumns: []string{component.Version}, messages: component.Messages}
	for _, warning := range component.Warnings {
		row.messages = append(slices.Clip(row.messages), "warning: "+warning)
	}
	switch {
	case component.Ready:
		row.state, row.style = conditions.Ready, styleGreen
	case component.Reason.GetSeverity() <= conditions.SeverityDependency:
		row.state, row.style, row.isProgressing = string(component.Reason), styleYellow, true
	default:
		row.state, row.style = string(component.Reason), styleRed
	}
	if component.ManagementState != commonv1.Managed {
		row.extraColumns = append(row.extraColumns, string(component.ManagementState))
	}
	if len(component.RequiredBy) > 0 {
		row.extraColumns = append(row.extraColumns, formatRequiredBy(component.RequiredBy))
	}
	row.extraColumns = append(row.extraColumns, component.URL)
	return row
}

func newOperatorRow(operator status.Operator) statusRow {
	row := statusRow{name: "operator", state: operator.State, style: cmp.Or(stateStyles[operator.State], styleYellow)}
	if operator.Message != "" {
		row.messages = []string{operator.Message}
	}
	if operator.State == status.OperatorDown {
		row.messages = append(row.messages, "the operator is not running, so drift is not repaired and this status may be stale")
	}
	return row
}

func formatRequiredBy(dependentKeys []string) string {
	return "for " + strings.Join(dependentKeys, " and ")
}

// buildWatchRows returns the rows that --watch compares. It omits progress messages, which change too often to be useful.
func buildWatchRows(report status.Report) []statusRow {
	rows := []statusRow{newPlatformRow(report)}
	for _, component := range report.Components {
		row := newComponentRow(component)
		if row.isProgressing {
			row.messages = nil
		}
		rows = append(rows, row)
	}
	return append(rows, newOperatorRow(report.Operator))
}

// formatStatusChanges returns each row that differs between previous and current, with a timestamp.
func formatStatusChanges(styler textStyler, previous, current status.Report) string {
	previousRows, currentRows := buildWatchRows(previous), buildWatchRows(current)
	for _, previousRow := range previousRows {
		if !slices.ContainsFunc(currentRows, func(row statusRow) bool { return row.name == previousRow.name }) {
			currentRows = append(currentRows, statusRow{name: previousRow.name, state: string(conditions.Removed)})
		}
	}
	var text strings.Builder
	timestamp := time.Now().Format(time.TimeOnly) + "  "
	for _, currentRow := range currentRows {
		if !slices.ContainsFunc(previousRows, func(row statusRow) bool { return reflect.DeepEqual(row, currentRow) }) {
			text.WriteString(formatStatusRow(styler, currentRow, timestamp, strings.Repeat(" ", len(timestamp))))
		}
	}
	return text.String()
}

func formatStatusTree(styler textStyler, report status.Report) string {
	// The platform's messages are siblings of the components, so formatStatusRow cannot tell which child is the last.
	platformRow := newPlatformRow(report)
	platformRow.messages = nil

	var text strings.Builder
	text.WriteString(formatStatusRow(styler, platformRow, "", ""))
	for i, message := range report.Messages {
		prefix, _ := getTreePrefixes(i == len(report.Messages)-1 && len(report.Components) == 0)
		text.WriteString(prefix + message + "\n")
	}
	for i, component := range report.Components {
		prefix, childIndent := getTreePrefixes(i == len(report.Components)-1)
		text.WriteString(formatStatusRow(styler, newComponentRow(component), prefix, childIndent))
	}
	return text.String() + formatStatusRow(styler, newOperatorRow(report.Operator), "", "")
}

// getTreePrefixes returns the prefix of a tree node and the indentation of its children.
func getTreePrefixes(isLastChild bool) (prefix, childIndent string) {
	if isLastChild {
		return "└─ ", "   "
	}
	return "├─ ", "│  "
}

func formatStatusRow(styler textStyler, row statusRow, prefix, childIndent string) string {
	const nameWidth, stateWidth = 28, 20
	columns := slices.DeleteFunc(slices.Clone(row.extraColumns), func(column string) bool { return column == "" })
	paddedState := styler.applyStyle(row.style, row.state) + strings.Repeat(" ", max(1, stateWidth-len(row.state)))
	text := strings.TrimRight(fmt.Sprintf("%-*s%s%s", nameWidth, prefix+row.name, paddedState, strings.Join(columns, "  ")), " ") + "\n"
	for i, message := range row.messages {
		childPrefix, _ := getTreePrefixes(i == len(row.messages)-1)
		text += childIndent + childPrefix + message + "\n"
	}
	return text
}
