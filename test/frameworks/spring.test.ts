import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

describe("Spring", () => {
  it("composes mappings from constants, arrays and interfaces, and joins MockMvc to them", () =>
    expectWiring(
      {
        "src/main/java/inn/Ovens.java": `
          package inn;
          import org.springframework.web.bind.annotation.*;
          import org.springframework.security.access.prepost.PreAuthorize;
          interface Paths { String API = "/api"; String OVENS = "/ovens"; }
          interface Lit { @PostMapping("/{id}/light") void light(long id); }
          @RestController
          @RequestMapping(Paths.API + Paths.OVENS)
          class Ovens implements Lit {
            @GetMapping({"", "/all"}) void list() {}
            @PreAuthorize("x") @RequestMapping(path = "{id:\\\\d+}", method = {RequestMethod.PUT}) void save() {}
            public void light(long id) {}
          }`,
        "src/main/kotlin/Up.kt": `
          import org.springframework.web.bind.annotation.GetMapping
          import org.springframework.web.bind.annotation.RestController
          @RestController
          class Up {
            @GetMapping(value = ["/up"])
            fun up() = 1
          }`,
        "src/test/java/inn/OvenTests.java": `
          package inn;
          import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
          class OvenTests {
            void run(long id) {
              get("/api/ovens"); // => http:GET /api/ovens
              post("/api/ovens/{id}/light", 1); // => http:POST /api/ovens/{id}/light
              put("/api/ovens/" + id); // => http:PUT /api/ovens/{id}
            }
          }`,
      },
      [
        "GET /api/ovens -> src/main/java/inn/Ovens.java::Ovens.list",
        "GET /api/ovens/all -> src/main/java/inn/Ovens.java::Ovens.list",
        "PUT /api/ovens/{id} -> src/main/java/inn/Ovens.java::Ovens.save [org.springframework.security.access.prepost.PreAuthorize]",
        "POST /api/ovens/{id}/light -> src/main/java/inn/Ovens.java::Ovens.light",
        "GET /up -> src/main/kotlin/Up.kt::Up.up",
      ],
    ));

  it("joins beans to their users, and events to their listeners", () =>
    expectWiring(
      {
        "Inn.java": `
          import org.springframework.context.ApplicationEventPublisher;
          import org.springframework.context.annotation.Bean;
          import org.springframework.context.event.EventListener;
          import org.springframework.scheduling.annotation.Scheduled;
          import org.springframework.stereotype.Service;
          interface Bell {}
          class Clock {}
          class Event {}
          class Arrived extends Event {}
          @Service class Gong implements Bell {
            @Bean Clock clock() { return null; }
            @EventListener void ring(Event event) {}
          }
          @Service class Desk { // => &injection:Gong, &injection:Gong.clock
            Bell bell; Clock clock; ApplicationEventPublisher events;
            @Scheduled void open() {
              events.publishEvent(new Arrived()); // => event:Gong.ring
            }
          }`,
      },
      ["hook bean -> Inn.java::Gong.clock", "listener Event -> Inn.java::Gong.ring", "task -> Inn.java::Desk.open"],
    ));

  it("knows the entity that a repository gives", () =>
    expectCalls({
      "Inn.java": `
        import org.springframework.data.jpa.repository.JpaRepository;
        class Room { void air() {} }
        class Cellar { void air() {} }
        interface Rooms extends JpaRepository<Room, Long> {}
        class Porter {
          void run(Rooms rooms) {
            rooms.findById(1L).orElseThrow().air(); // -> Room.air
            rooms.save(null).air(); // -> Room.air
          }
        }`,
    }));
});

describe("Lombok", () => {
  it("types the getters and builders that it writes", () =>
    expectCalls({
      "Inn.java": `
        import lombok.*;
        class Room { void air() {} }
        class Cellar { void air() {} void settle() {} }
        @Data @Builder class Stay { private Room room; void settle() {} }
        class Key { @Getter private Room room; }
        class Porter {
          void run(Stay stay, Key key) {
            stay.getRoom().air(); // -> Room.air
            key.getRoom().air(); // -> Room.air
            Stay.builder().room(null).build().settle(); // -> Stay.settle
          }
        }`,
    }));
});
