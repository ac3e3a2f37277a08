package web

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
)

// policy lets a page use only what this program serves, and no inline script or style.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; " +
	"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func listenOnLoopback(address string) (net.Listener, error) {
	if port, ok := strings.CutPrefix(address, "localhost:"); ok {
		address = "127.0.0.1:" + port
	}
	at, err := netip.ParseAddrPort(address)
	if err != nil || !at.Addr().IsLoopback() {
		return nil, fmt.Errorf("the console shows patients' records, so it listens only on this computer, and not on %.60q: give --listen 127.0.0.1:PORT", address)
	}
	listener, err := net.Listen("tcp", at.String())
	if err != nil {
		return nil, fmt.Errorf("%w: give another port, or --listen 127.0.0.1:0 to pick a free one", err)
	}
	return listener, nil
}

// guard stands before every route. The key comes in the address at first, and
// from then on in a cookie that scripts cannot read.
func (s *Server) guard(next http.Handler) http.Handler {
	host := s.listener.Addr().String()
	_, port, _ := net.SplitHostPort(host)
	cookieName := "pedal-" + port // browsers share cookies between ports
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		cookie, err := r.Cookie(cookieName)
		inAddress, inCookie := s.isKey(r.URL.Query().Get("key")), err == nil && s.isKey(cookie.Value)
		switch origin := r.Header.Get("Origin"); {
		case r.Host != host && r.Host != "localhost:"+port:
			http.Error(w, "Pedal answers only at its own address on this computer.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host, !inAddress && fromAnotherSite(r):
			http.Error(w, "Pedal answers only its own pages.", http.StatusForbidden)
		case !inAddress && !inCookie:
			http.Error(w, "This page has no key, or one from an earlier start. Start Pedal again (a double click) to open the console.", http.StatusUnauthorized)
		default:
			if !inCookie {
				http.SetCookie(w, &http.Cookie{Name: cookieName, Value: s.key, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
			}
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) isKey(offered string) bool {
	return subtle.ConstantTimeCompare([]byte(offered), []byte(s.key)) == 1
}

// fromAnotherSite also catches a page on another port of this computer, whose
// pictures and links carry the cookie but no Origin.
func fromAnotherSite(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return site == "cross-site" || site == "same-site"
}
