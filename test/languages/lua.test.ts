import { describeScenarios } from "./scenarios";

const shop = {
  "lua/shop/init.lua": `
    local Cart = {}
    Cart.__index = Cart
    function Cart.new() return setmetatable({}, Cart) end
    function Cart:total() end
    local Gift = setmetatable({}, { __index = Cart })
    local Bill = {}
    function Bill:total() end
    function Gift:wrap() end
    local M = { Cart = Cart, Gift = Gift, Bill = Bill }
    function M.make() return Cart.new() end
    return M`,
};
const using = (code: string) => ({ ...shop, "a.lua": `local shop = require("shop")\n${code}` });

describeScenarios("Lua", {
  sameFile: using("local function g() end\nfunction f() g() end -- -> g"),
  acrossFiles: using("shop.make() -- -> lua/shop/init.lua::M.make"),
  aliasedImport: using("local build = shop.make\nbuild() -- -> lua/shop/init.lua::M.make"),
  constructed: using("local c = shop.Cart.new()\nc:total() -- -> lua/shop/init.lua::Cart.total"),
  declared: "declared types",
  returned: using("function f() local c = shop.make()\nc:total() end -- -> lua/shop/init.lua::Cart.total"),
  inherited: using("shop.Gift:total() -- -> lua/shop/init.lua::Cart.total"),
  override: using(
    "local A = {}\nfunction A:g() end\nfunction A:f() self:g() end -- -> ?A.g, ?B.g\nlocal B = A:extend()\nfunction B:g() end",
  ),
  sameName: using("shop.Bill:total() -- -> lua/shop/init.lua::Bill.total"),
  shadowing: using("function g() end\nfunction f(g) g() end -- -> unresolved"),
  library: using("io.stdout:total() -- -> external"),
  syntaxError: using("function g() end\nfunction broken() x = = 1 end\nfunction f() g() end -- -> g"),
});
