import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

const BOATS = "app/Boats.php::Boats";

describe("Laravel", () => {
  it("reads groups, resources and middleware, and joins tests, jobs and events", () =>
    expectWiring(
      {
        "routes/api.php": String.raw`<?php
          use App\Boats;
          use Illuminate\Support\Facades\Route;
          Route::prefix('v1')->middleware('auth')->name('v1.')->group(function () {
            Route::apiResource('docks.boats', Boats::class)->only(['show']);
            Route::group(['prefix' => 'old', 'middleware' => ['known']], function () {
              Route::post('boats/{boat:slug}', 'Boats@store')->name('store');
            });
          });
          Route::get('/boats', [Boats::class, 'show']);
          Route::any('/up', fn () => 1);`,
        "app/Boats.php": String.raw`<?php
          namespace App;
          class Known { function handle() {} }
          class Kernel { protected $routeMiddleware = ['known' => Known::class]; }
          class Moored {}
          class Paint implements \Illuminate\Contracts\Queue\ShouldQueue { function handle() {} }
          class Boats {
            function show() {}
            function store() {
              Paint::dispatch(); // => task:Paint.handle
              event(new Moored()); // => event:app/Listeners/Greet.php::Greet.handle
            }
          }`,
        "app/Listeners/Greet.php": String.raw`<?php namespace App; class Greet { function handle(Moored $event) {} }`,
        "tests/BoatTest.php": String.raw`<?php
          use Illuminate\Foundation\Testing\TestCase;
          class BoatTest extends TestCase {
            function testAll($id) {
              $this->actingAs(1)->getJson("/api/v1/docks/1/boats/{$id}"); // => http:GET /api/v1/docks/{dock}/boats/{boat}
              $this->post(route('v1.store')); // => http:POST /api/v1/old/boats/{boat}, &route-name:POST /api/v1/old/boats/{boat}
            }
          }`,
      },
      [
        `GET /api/v1/docks/{dock}/boats/{boat} -> ${BOATS}.show [auth]`,
        `POST /api/v1/old/boats/{boat} -> ${BOATS}.store [auth, app/Boats.php::Known.handle]`,
        `GET /api/boats -> ${BOATS}.show`,
        "ANY /api/up -> in place",
        "task Paint -> app/Boats.php::Paint.handle",
        "listener Moored -> app/Listeners/Greet.php::Greet.handle",
      ],
    ));

  it("knows what Eloquent's queries and relations give", () =>
    expectCalls({
      "app.php": String.raw`<?php
        use Illuminate\Database\Eloquent\Model;
        class Dock extends Model { function clean() {} }
        class Boat extends Model {
          function dock() { return $this->belongsTo(Dock::class); }
          function clean() {}
        }
        Boat::where('a', 1)->first()->clean(); // -> Boat.clean
        Boat::find(1)->dock->clean(); // -> Dock.clean`,
    }));
});
