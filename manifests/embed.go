// Package manifests embeds the built-in components, one directory each.
package manifests

import "embed"

// FS contains one directory per component key.
//
//go:embed */*
var FS embed.FS
