package main

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// A resultRow contains the samples of one step of one experiment, for one subject.
type resultRow struct {
	name, subjectName string
	tableTitle, title string
	samples           []sample
}

// resultSet keeps rows in table order, with the rows of one step adjacent.
type resultSet struct {
	rows []resultRow
}

// addSample appends result to the row with the name and subjectName of row, and inserts row first if there is none.
func (r *resultSet) addSample(row resultRow, result sample) {
	index := r.findRowIndex(row.name, row.subjectName)
	if index < 0 {
		index = len(r.rows)
		for i, existingRow := range r.rows {
			if existingRow.name == row.name {
				index = i + 1
			}
		}
		r.rows = slices.Insert(r.rows, index, row)
	}
	r.rows[index].samples = append(r.rows[index].samples, result)
}

func (r *resultSet) findRowIndex(rowName, subjectName string) int {
	return slices.IndexFunc(r.rows, func(row resultRow) bool { return row.name == rowName && row.subjectName == subjectName })
}

func (r *resultSet) formatMarkdown(verbose bool) string {
	columns := []string{"Operation", "Subject", "Runs"}
	for _, metric := range allMetrics {
		columns = append(columns, metric.name)
	}
	var output strings.Builder
	output.WriteString(r.formatTargetTable())
	for i, row := range r.rows {
		if i == 0 || row.tableTitle != r.rows[i-1].tableTitle {
			output.WriteString(formatTableHeader(row.tableTitle, columns...))
		}
		cells := append([]string{row.title, row.subjectName, fmt.Sprint(len(row.samples))}, formatMedians(row.samples)...)
		output.WriteString(formatTableRow(cells...))
	}
	if verbose {
		output.WriteString(formatTableHeader("Requests of each row's first run", "Row", "Subject", "Requests"))
		for _, row := range r.rows {
			output.WriteString(formatTableRow(row.name, row.subjectName, formatRequestCounts(row.samples[0].requests)))
		}
	}
	return output.String()
}

// formatRequestCounts groups requests by verb, resource and error code, in descending order of count.
func formatRequestCounts(requests []controlplane.Request) string {
	counts := map[string]int{}
	for _, request := range requests {
		label := request.Verb + " " + cmp.Or(request.Resource, "discovery")
		if request.Code >= http.StatusBadRequest {
			label += fmt.Sprintf(" (%d)", request.Code)
		}
		counts[label]++
	}
	labels := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for i, label := range labels {
		labels[i] = fmt.Sprint(counts[label], " ", label)
	}
	return strings.Join(labels, ", ")
}

func formatTableHeader(title string, columns ...string) string {
	return "\n### " + title + "\n\n" + formatTableRow(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

func formatTableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
