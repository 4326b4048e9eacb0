package response

import (
	"context"
	"encoding/json"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
)

func one(ctx context.Context, c *rest.RESTClient, force bool) {
	var pod corev1.Pod
	_ = c.Delete().
		Name("web").
		Do(ctx).
		Into(&pod) // want `one decodes a DELETE response into \*v1.Pod only, which is not filled when the answer is a metav1.Status; call Get and switch on the type, or Error if the body is not needed`

	req := c.Verb(http.MethodDelete).Name("web")
	if force {
		req = req.Param("gracePeriodSeconds", "0")
	}
	result := req.Do(ctx)
	_ = result.Into(&metav1.Status{}) // want `when the answer is the object`

	body, _ := c.Delete().DoRaw(ctx)
	_ = json.Unmarshal(body, &pod) // want `decodes a DELETE response`

	obj, _ := c.Delete().Do(ctx).Get()
	_ = obj.(*corev1.Pod) // want `asserts the result of a delete`
}

func either(ctx context.Context, c rest.Interface, into runtime.Object) {
	_ = c.Delete().Do(ctx).Error()
	_ = c.Delete().Do(ctx).Into(&unstructured.Unstructured{})
	_ = c.Delete().Do(ctx).Into(into)

	result := c.Delete().Do(ctx)
	var status metav1.Status
	if result.Into(&status) != nil || status.Status == "" {
		_ = result.Into(&corev1.Pod{})
	}
}

func otherVerbs(ctx context.Context, c rest.Interface) {
	_ = c.Verb("GET").Do(ctx).Into(&corev1.Pod{})
	obj, _ := c.Get().Do(ctx).Get()
	_ = obj.(*corev1.Pod)
}
