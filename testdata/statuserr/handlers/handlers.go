package handlers

import (
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
)

func WithLimit(next http.Handler, s runtime.NegotiatedSerializer) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if s == nil {
			http.Error(w, "no serializer", http.StatusInternalServerError)
			return
		}
		if req.ContentLength > 1<<20 {
			http.Error(w, "too large", http.StatusRequestEntityTooLarge) // want `WithLimit answers with http.Error, .* to responsewriters.ErrorNegotiated with s$`
			return
		}
		next.ServeHTTP(w, req)
	})
}

type scope struct{ codecs runtime.NegotiatedSerializer }

func install(mux *http.ServeMux, s *scope) {
	mux.HandleFunc("/apis", func(w http.ResponseWriter, _ *http.Request) {
		if len(s.codecs.SupportedMediaTypes()) > 1 {
			http.Error(w, "ambiguous", http.StatusBadRequest) // want `install answers .* with s.codecs$`
		}
	})
	mux.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "not ready", http.StatusServiceUnavailable)
	})
}

type discovery struct {
	*scope
	groups runtime.Object
}

func (d *discovery) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if req.Method != http.MethodGet {
		http.Error(w, "only GET", http.StatusMethodNotAllowed) // want `discovery.ServeHTTP answers .* with d.codecs$`
		return
	}
	info, ok := runtime.SerializerInfoForMediaType(d.codecs.SupportedMediaTypes(), req.Header.Get("Accept"))
	if !ok {
		http.Error(w, "no format in common", http.StatusNotAcceptable)
		return
	}
	if err := info.Serializer.Encode(d.groups, w); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// A webhook has codecs to read its input, and its clients expect no Status.
type webhook struct {
	*webhook
	codecs serializer.CodecFactory
}

func (webhook) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "bad review", http.StatusBadRequest)
}

func healthz(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "not ready", http.StatusServiceUnavailable)
}
