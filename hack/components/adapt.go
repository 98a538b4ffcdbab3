package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	injectCAAnnotation    = "dais.dev/inject-ca-from"
	applicationsNamespace = "${dais:namespace}"
)

// adaptManifests applies the config to output, and returns the manifests keyed by path relative to the component's directory.
func (c generatorConfig) adaptManifests(output controllerGenOutput) (map[string]metav1.Object, error) {
	manifestsByPath := map[string]metav1.Object{}
	definedGroups := sets.New[string]()
	missingCRDs := sets.KeySet(c.CRDs.Optional).Union(sets.KeySet(c.CRDs.ColumnPaths)).Insert(c.CRDs.Omit...).Insert(c.CRDs.Converted...)
	for _, crd := range output.crds {
		missingCRDs.Delete(crd.Name)
		if slices.Contains(c.CRDs.Omit, crd.Name) {
			continue
		}
		c.adaptCRD(&crd)
		definedGroups.Insert(crd.Spec.Group)
		manifestsByPath[path.Join(crdDirectory, crd.Spec.Group+"_"+crd.Spec.Names.Plural+".yaml")] = &crd
	}
	if missingCRDs.Len() > 0 {
		return nil, fmt.Errorf("%s names CRDs that the release does not have: %v", configFileName, sets.List(missingCRDs))
	}

	output.role.Rules = removeAPIGroups(output.role.Rules, c.Role.OmitGroups)
	manifestsByPath[path.Join(generatedDirectory, "role.yaml")] = &output.role

	var errs []error
	for i := range output.mutatingWebhooks.Webhooks {
		webhook := &output.mutatingWebhooks.Webhooks[i]
		err := c.Webhooks.adaptWebhook(webhook.Name, webhook.Rules, definedGroups, &webhook.ClientConfig, &webhook.ObjectSelector)
		errs = append(errs, err)
	}
	for i := range output.validatingWebhooks.Webhooks {
		webhook := &output.validatingWebhooks.Webhooks[i]
		err := c.Webhooks.adaptWebhook(webhook.Name, webhook.Rules, definedGroups, &webhook.ClientConfig, &webhook.ObjectSelector)
		errs = append(errs, err)
	}
	if len(output.mutatingWebhooks.Webhooks) > 0 {
		output.mutatingWebhooks.ObjectMeta = c.Webhooks.buildObjectMeta()
		manifestsByPath[path.Join(generatedDirectory, "mutating-webhooks.yaml")] = &output.mutatingWebhooks
	}
	if len(output.validatingWebhooks.Webhooks) > 0 {
		output.validatingWebhooks.ObjectMeta = c.Webhooks.buildObjectMeta()
		manifestsByPath[path.Join(generatedDirectory, "validating-webhooks.yaml")] = &output.validatingWebhooks
	}
	return manifestsByPath, errors.Join(errs...)
}

func (c generatorConfig) adaptCRD(crd *crdManifest) {
	for _, version := range crd.Spec.Versions {
		removeRequiredFields(version.Schema.OpenAPIV3Schema, "", c.CRDs.Optional[crd.Name])
		for i, column := range version.AdditionalPrinterColumns {
			version.AdditionalPrinterColumns[i].JSONPath = cmp.Or(c.CRDs.ColumnPaths[crd.Name][column.Name], column.JSONPath)
		}
	}
	if !slices.Contains(c.CRDs.Converted, crd.Name) {
		return
	}
	metav1.SetMetaDataAnnotation(&crd.ObjectMeta, injectCAAnnotation, c.Webhooks.Secret)
	crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
		Strategy: apiextensionsv1.WebhookConverter,
		Webhook: &apiextensionsv1.WebhookConversion{
			ConversionReviewVersions: []string{"v1"},
			ClientConfig: &apiextensionsv1.WebhookClientConfig{Service: &apiextensionsv1.ServiceReference{
				Namespace: applicationsNamespace, Name: c.Webhooks.Service, Path: new("/convert"),
			}},
		},
	}
}

// removeRequiredFields removes `required` from schema, which is at fieldPath, and from its descendants if their path matches a pattern.
func removeRequiredFields(schema *apiextensionsv1.JSONSchemaProps, fieldPath string, patterns []string) {
	for _, pattern := range patterns {
		if matched, _ := path.Match(pattern, fieldPath); matched {
			schema.Required = nil
		}
	}
	for name, field := range schema.Properties {
		removeRequiredFields(&field, path.Join(fieldPath, name), patterns)
		schema.Properties[name] = field
	}
	if schema.Items != nil {
		removeRequiredFields(schema.Items.Schema, path.Join(fieldPath, "items"), patterns)
	}
}

func removeAPIGroups(rules []rbacv1.PolicyRule, groups []string) []rbacv1.PolicyRule {
	var remainingRules []rbacv1.PolicyRule
	for _, rule := range rules {
		rule.APIGroups = slices.DeleteFunc(rule.APIGroups, func(group string) bool { return slices.Contains(groups, group) })
		if len(rule.APIGroups)+len(rule.NonResourceURLs) > 0 {
			remainingRules = append(remainingRules, rule)
		}
	}
	return remainingRules
}

func (c webhookConfig) buildObjectMeta() metav1.ObjectMeta {
	metadata := metav1.ObjectMeta{Name: c.Name}
	if c.Secret != "" {
		metav1.SetMetaDataAnnotation(&metadata, injectCAAnnotation, c.Secret)
	}
	return metadata
}

// adaptWebhook sets a webhook's Service. Markers have no selectors and the webhooks fail closed, so a webhook on kinds
// outside definedGroups is restricted to the objects that match OptIn.
func (c webhookConfig) adaptWebhook(name string, rules []admissionv1.RuleWithOperations, definedGroups sets.Set[string],
	client *admissionv1.WebhookClientConfig, selector **metav1.LabelSelector,
) error {
	client.Service.Namespace, client.Service.Name = applicationsNamespace, c.Service
	for _, rule := range rules {
		if definedGroups.HasAll(rule.APIGroups...) {
			continue
		}
		if c.OptIn == nil {
			return fmt.Errorf("webhook %s would intercept all %v; set webhooks.optIn", name, rule.Resources)
		}
		*selector = c.OptIn
	}
	return nil
}
