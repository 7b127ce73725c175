import { expectWiring } from "../support/expect-wiring";

describe("ASP.NET Core", () => {
  it("reads attribute routes, conventional ones and minimal APIs, in any letter case", () =>
    expectWiring(
      {
        "Boats.cs": `
          public record Sink();
          public class SinkHandler : IRequestHandler<Sink> { public void Handle(Sink request) {} }
          [Route("api/[controller]"), Authorize]
          public class BoatsController(IMediator mediator) : ControllerBase {
            [HttpGet, AllowAnonymous] public void List() {}
            [HttpDelete("{id:int}", Name = "sink")]
            public void Remove() {
              mediator.Send(new Sink()); // => event:SinkHandler.Handle
            }
            [HttpPut] [Route("~/all")] public void Save() {}
          }
          public class HomeController : Controller {
            public IActionResult About() => null;
            string Title() => "";
          }`,
        "Program.cs": `
          var app = WebApplication.CreateBuilder(args).Build();
          var docks = app.MapGroup("/docks").WithTags("docks");
          docks.MapPost("/{id}", Docks.Add);
          app.MapGet("/up", () => 1);
          class Docks { public static void Add() {} }`,
        "BoatTests.cs": `
          class BoatTests {
            void Run(HttpClient client, int id) {
              client.DeleteAsync($"/api/boats/{id}"); // => http:DELETE /api/Boats/{id}
            }
          }`,
      },
      [
        "GET /api/Boats -> Boats.cs::BoatsController.List",
        "DELETE /api/Boats/{id} -> Boats.cs::BoatsController.Remove [AuthorizeAttribute]",
        "PUT /all -> Boats.cs::BoatsController.Save [AuthorizeAttribute]",
        "ANY /Home/About -> Boats.cs::HomeController.About",
        "POST /docks/{id} -> Program.cs::Docks.Add",
        "GET /up -> in place",
      ],
    ));
});
