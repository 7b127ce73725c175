import { expectWiring } from "../support/expect-wiring";

describe("Axum", () => {
  it("nests and merges routers, and layers only what came before", () =>
    expectWiring(
      {
        "src/boats.rs": `
          use axum::{middleware, routing::get, Router};
          async fn show() {}
          async fn sink() {}
          async fn check() {}
          pub fn router() -> Router {
            Router::new()
              .route("/{id}", get(show).delete(sink))
              .route_layer(middleware::from_fn(check))
              .route("/open/:id", get(show))
          }`,
        "src/main.rs": `
          mod boats;
          use axum::Router;
          fn plain() -> Router { Router::new().route("/plain", axum::routing::get(main)) }
          fn wrapped() -> Router { Router::new().route("/own", axum::routing::get(main)).merge(plain()).layer(main) }
          fn main() {
            let api = Router::new().nest("/boats", boats::router());
            let app = Router::new().route("/up", axum::routing::any(|| async {})).merge(api).with_state(1);
          }`,
      },
      [
        "GET /boats/{id} -> src/boats.rs::show [src/boats.rs::check]",
        "DELETE /boats/{id} -> src/boats.rs::sink [src/boats.rs::check]",
        "GET /boats/open/{id} -> src/boats.rs::show",
        "GET /own -> src/main.rs::main [src/main.rs::main]",
        "GET /plain -> src/main.rs::main [src/main.rs::main]",
        "main -> src/main.rs::main",
        "ANY /up -> in place",
      ],
    ));
});
