package olm

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/blang/semver/v4"
	"github.com/operator-framework/operator-registry/alpha/declcfg"
	"github.com/operator-framework/operator-registry/alpha/property"
)

// CatalogFile is the path of the package's file in a catalog.
const CatalogFile = Package + "/catalog.yaml"

// AddToCatalog returns catalog, which may be empty, with an entry for the bundle at bundleImage.
// An existing entry of the same version is replaced.
func (b *Bundle) AddToCatalog(catalog []byte, bundleImage string) ([]byte, error) {
	existing, err := declcfg.LoadReader(bytes.NewReader(catalog))
	if err != nil {
		return nil, fmt.Errorf("decoding the catalog: %w", err)
	}
	bundles := slices.DeleteFunc(existing.Bundles, func(bundle declcfg.Bundle) bool { return bundle.Name == b.CSV.Name })
	bundles = append(bundles, b.buildCatalogEntry(bundleImage))
	channel, err := buildChannel(bundles)
	if err != nil {
		return nil, err
	}
	icon := b.CSV.Spec.Icon[0]
	iconData, err := base64.StdEncoding.DecodeString(icon.Data)
	if err != nil {
		return nil, fmt.Errorf("decoding the icon of %s: %w", b.CSV.Name, err)
	}
	var output bytes.Buffer
	err = declcfg.WriteYAML(declcfg.DeclarativeConfig{
		Packages: []declcfg.Package{{
			Schema: declcfg.SchemaPackage, Name: Package, DefaultChannel: Channel,
			Icon: &declcfg.Icon{Data: iconData, MediaType: icon.MediaType},
		}},
		Channels: []declcfg.Channel{channel},
		Bundles:  bundles,
	}, &output)
	return output.Bytes(), err
}

// buildCatalogEntry includes the properties that OLM resolves dependencies by, and the metadata that the console displays.
func (b *Bundle) buildCatalogEntry(bundleImage string) declcfg.Bundle {
	entry := declcfg.Bundle{
		Schema: declcfg.SchemaBundle, Name: b.CSV.Name, Package: Package, Image: bundleImage,
		RelatedImages: []declcfg.RelatedImage{{Image: bundleImage}},
	}
	for _, related := range b.CSV.Spec.RelatedImages {
		entry.RelatedImages = append(entry.RelatedImages, declcfg.RelatedImage{Name: related.Name, Image: related.Image})
	}
	for _, crd := range b.CSV.Spec.CustomResourceDefinitions.Owned {
		_, group, _ := strings.Cut(crd.Name, ".")
		entry.Properties = append(entry.Properties, property.MustBuildGVK(group, crd.Version, crd.Kind))
	}
	entry.Properties = append(entry.Properties,
		property.MustBuildPackage(Package, b.CSV.Spec.Version.String()), property.MustBuildCSVMetadata(b.CSV))
	return entry
}

// buildChannel returns a channel in which each version replaces the previous one and may skip all earlier ones.
func buildChannel(bundles []declcfg.Bundle) (declcfg.Channel, error) {
	versionByName := map[string]semver.Version{}
	for _, bundle := range bundles {
		version, err := semver.Parse(strings.TrimPrefix(bundle.Name, Package+".v"))
		if err != nil {
			return declcfg.Channel{}, fmt.Errorf("bundle %s is not a version of package %s: %w", bundle.Name, Package, err)
		}
		versionByName[bundle.Name] = version
	}
	channel := declcfg.Channel{Schema: declcfg.SchemaChannel, Name: Channel, Package: Package}
	previousName := ""
	for _, version := range slices.SortedFunc(maps.Values(versionByName), semver.Version.Compare) {
		name := formatBundleName(version)
		entry := declcfg.ChannelEntry{Name: name, Replaces: previousName, SkipRange: formatSkipRange(version)}
		channel.Entries = append(channel.Entries, entry)
		previousName = name
	}
	return channel, nil
}

// formatSkipRange permits a direct upgrade from any earlier version, because reconciliation does not depend on the previous one.
func formatSkipRange(version semver.Version) string { return "<" + version.String() }
