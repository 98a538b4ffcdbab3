package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

// The values of --output.
const (
	formatText = "text"
	formatJSON = "json"
	formatYAML = "yaml"
)

// outputFlag is the pflag.Value of --output.
type outputFlag struct {
	format           string
	supportedFormats []string
}

// addOutputFlag adds --output to command. The first of formats is the default.
func addOutputFlag(command *cobra.Command, formats ...string) *outputFlag {
	o := &outputFlag{format: formats[0], supportedFormats: formats}
	command.Flags().VarP(o, "output", "o", "the output format")
	utilruntime.Must(command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
	return o
}

func (o *outputFlag) String() string { return o.format }

func (o *outputFlag) Type() string { return strings.Join(o.supportedFormats, "|") }

func (o *outputFlag) Set(format string) error {
	if !slices.Contains(o.supportedFormats, format) {
		return fmt.Errorf("the format must be one of %s", strings.Join(o.supportedFormats, ", "))
	}
	o.format = format
	return nil
}

// printResult writes result as JSON or YAML. For any other format it writes what renderText returns.
func (o *outputFlag) printResult(writer io.Writer, result any, renderText func(textStyler) string) (err error) {
	var data []byte
	switch o.format {
	case formatJSON:
		data, err = json.MarshalIndent(result, "", "  ")
		data = append(data, '\n')
	case formatYAML:
		data, err = yaml.Marshal(result)
	default:
		data = []byte(renderText(newTextStyler(writer)))
	}
	if err == nil {
		_, err = writer.Write(data)
	}
	return err
}

// printStderr writes one line to the command's stderr.
func printStderr(command *cobra.Command, format string, args ...any) {
	command.PrintErrf(format+"\n", args...)
}
