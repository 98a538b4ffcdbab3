package controlplane

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// controller calls syncObject for each object that is added or updated, and retries with backoff on an error.
type controller[T metav1.Object] struct {
	informer   cache.SharedIndexInformer
	queue      workqueue.TypedRateLimitingInterface[string]
	syncObject func(context.Context, T) error
}

func newController[T metav1.Object](
	informer cache.SharedIndexInformer, syncObject func(context.Context, T) error,
) (*controller[T], error) {
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedItemBasedRateLimiter[string]())
	enqueueObject := func(object any) { queue.Add(cache.MetaObjectToName(object.(T)).String()) }
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    enqueueObject,
		UpdateFunc: func(_, object any) { enqueueObject(object) },
	})
	return &controller[T]{informer: informer, queue: queue, syncObject: syncObject}, err
}

func (c *controller[T]) enqueueAll() {
	for _, key := range c.informer.GetStore().ListKeys() {
		c.queue.Add(key)
	}
}

// runWorker processes the queue until ctx is cancelled.
func (c *controller[T]) runWorker(ctx context.Context) {
	go c.informer.RunWithContext(ctx)
	context.AfterFunc(ctx, c.queue.ShutDown)
	for {
		key, isShutDown := c.queue.Get()
		if isShutDown {
			return
		}
		if err := c.syncKey(ctx, key); err != nil {
			c.queue.AddRateLimited(key)
		} else {
			c.queue.Forget(key)
		}
		c.queue.Done(key)
	}
}

func (c *controller[T]) syncKey(ctx context.Context, key string) error {
	object, exists, err := c.informer.GetStore().GetByKey(key)
	if err != nil || !exists {
		return err
	}
	return c.syncObject(ctx, object.(T))
}
