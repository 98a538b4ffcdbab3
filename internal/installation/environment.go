package installation

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/config"
)

// GetEnvironment returns the operator's environment variables, including those from Secrets and ConfigMaps.
func (d *Deployment) GetEnvironment(ctx context.Context, reader client.Reader) (map[string]string, error) {
	var container corev1.Container
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(config.GetManagerContainer(&d.Unstructured), &container); err != nil {
		return nil, err
	}
	variables := map[string]string{}
	for _, source := range container.EnvFrom {
		data, err := d.readEnvSource(ctx, reader, source)
		if err != nil {
			return nil, err
		}
		for key, value := range data {
			variables[source.Prefix+key] = value
		}
	}
	for _, variable := range container.Env {
		var source corev1.EnvFromSource
		var key string
		switch valueFrom := variable.ValueFrom; {
		case valueFrom != nil && valueFrom.SecretKeyRef != nil:
			key = valueFrom.SecretKeyRef.Key
			source.SecretRef = &corev1.SecretEnvSource{LocalObjectReference: valueFrom.SecretKeyRef.LocalObjectReference}
		case valueFrom != nil && valueFrom.ConfigMapKeyRef != nil:
			key = valueFrom.ConfigMapKeyRef.Key
			source.ConfigMapRef = &corev1.ConfigMapEnvSource{LocalObjectReference: valueFrom.ConfigMapKeyRef.LocalObjectReference}
		default:
			variables[variable.Name] = variable.Value
			continue
		}
		data, err := d.readEnvSource(ctx, reader, source)
		if err != nil {
			return nil, err
		}
		variables[variable.Name] = data[key]
	}
	return variables, nil
}

// readEnvSource returns the data of a Secret or a ConfigMap in the Deployment's namespace, which is empty if it does not exist.
func (d *Deployment) readEnvSource(ctx context.Context, reader client.Reader, source corev1.EnvFromSource) (map[string]string, error) {
	var (
		configMap = corev1.ConfigMap{Data: map[string]string{}}
		secret    corev1.Secret
		err       error
	)
	if source.SecretRef != nil {
		err = reader.Get(ctx, client.ObjectKey{Namespace: d.GetNamespace(), Name: source.SecretRef.Name}, &secret)
	} else if source.ConfigMapRef != nil {
		err = reader.Get(ctx, client.ObjectKey{Namespace: d.GetNamespace(), Name: source.ConfigMapRef.Name}, &configMap)
	}
	if client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading the operator's environment: %w", err)
	}
	for key, value := range secret.Data {
		configMap.Data[key] = string(value)
	}
	return configMap.Data, nil
}
