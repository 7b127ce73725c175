import { expectWiring } from "../support/expect-wiring";

const HANDLERS = "package main\nfunc list() {}\nfunc check() {}";

describe("Go's routers", () => {
  it("net/http, with httptest", () =>
    expectWiring(
      {
        "h.go": HANDLERS,
        "main.go": `
          package main
          import "net/http"
          const boats = "/boats"
          type Files struct{}
          func (f *Files) ServeHTTP() {}
          func guarded(next http.HandlerFunc) http.HandlerFunc { return func() { next() } }
          func main() {
            api := http.NewServeMux()
            api.HandleFunc("GET " + boats + "/{id}", guarded(list))
            http.Handle("/api/", http.StripPrefix("/api", api))
            http.Handle("/files/{path...}", &Files{})
          }`,
        "main_test.go": `
          package main
          import ("fmt"; "net/http"; "net/http/httptest")
          func TestBoat(id int) {
            httptest.NewRequest(http.MethodGet, fmt.Sprintf("/api/boats/%d", id), nil) // => http:GET /api/boats/{id}
            http.Get(httptest.NewServer(nil).URL + "/files/a/b") // => ?http:ANY /files/{path}
          }`,
      },
      [
        "GET /api/boats/{id} -> h.go::list [main.go::guarded]",
        "main -> main.go::main",
        "ANY /files/{path} -> main.go::Files.ServeHTTP",
      ],
    ));

  it("net/http, where a function returns its router inside middleware", () =>
    expectWiring(
      {
        "h.go": HANDLERS,
        "main.go": `
          package main
          import "net/http"
          func guarded(next http.Handler) http.Handler { return http.HandlerFunc(func() { next.ServeHTTP() }) }
          func api() http.Handler {
            mux := http.NewServeMux()
            mux.HandleFunc("GET /v1/boats", list)
            return guarded(mux)
          }
          func main() { http.Handle("/v1/", api()) }`,
      },
      ["GET /v1/boats -> h.go::list [main.go::guarded]", "main -> main.go::main"],
    ));

  it("Gin", () =>
    expectWiring(
      {
        "h.go": HANDLERS,
        "main.go": `
          package main
          import "github.com/gin-gonic/gin"
          func role(name string) gin.HandlerFunc { return func(c *gin.Context) {} }
          func addBoats(group *gin.RouterGroup) { group.GET("/:id", list) }
          func main() {
            api := gin.Default().Group("api")
            addBoats(api.Group("/open"))
            api.Use(check, role("a"))
            addBoats(api.Group("/own"))
            api.POST("/up", func(c *gin.Context) {})
          }`,
      },
      [
        "GET /api/open/{id} -> h.go::list",
        "GET /api/own/{id} -> h.go::list [h.go::check, main.go::role]",
        "POST /api/up -> in place [h.go::check, main.go::role]",
        "main -> main.go::main",
      ],
    ));

  it("Echo", () =>
    expectWiring(
      {
        "h.go": HANDLERS,
        "main.go": `
          package main
          import "github.com/labstack/echo/v4"
          func main() { echo.New().Group("/api").DELETE("/boats/:id", list, check) }`,
      },
      ["DELETE /api/boats/{id} -> h.go::list [h.go::check]", "main -> main.go::main"],
    ));

  it("chi and gorilla/mux", () =>
    expectWiring(
      {
        "h.go": HANDLERS,
        "main.go": `
          package main
          import ("net/http"; "github.com/go-chi/chi/v5"; "github.com/gorilla/mux")
          type Admin struct{}
          func newAdmin() (*Admin, error) { return nil, nil }
          func (a *Admin) routes() http.Handler {
            r := chi.NewRouter()
            r.Get("/", list)
            return r
          }
          func main() {
            r := chi.NewRouter()
            r.Route("/boats", func(r chi.Router) {
              r.Get("/", list)
              r.Route("/{id:[0-9]+}", func(r chi.Router) { r.With(check).Put("/", list) })
            })
            admin, _ := newAdmin()
            r.Mount("/admin", admin.routes())
            mux.NewRouter().PathPrefix("/old").Subrouter().HandleFunc("/{id}", list).Methods("POST")
          }`,
      },
      [
        "GET /boats -> h.go::list",
        "PUT /boats/{id} -> h.go::list [h.go::check]",
        "GET /admin -> h.go::list",
        "main -> main.go::main",
        "POST /old/{id} -> h.go::list",
      ],
    ));
});
