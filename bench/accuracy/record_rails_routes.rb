# Prints the routes that Action Pack draws from an application's routes.rb, for the truth of `applications.ts`.
# Only the routes that lead to a controller of the application are kept. Usage: ruby record_rails_routes.rb APPLICATION
require "action_controller"
require "json"
require "ostruct"

root = ARGV.fetch(0)
ROUTES = ActionDispatch::Routing::RouteSet.new

module Rails
  def self.application = OpenStruct.new(routes: ROUTES, config: OpenStruct.new)
  def self.env = ActiveSupport::StringInquirer.new("production")
end

# An engine's routes are its own.
eval(File.read(File.join(root, "config/routes.rb")).gsub(/^\s*mount .*$/, ""))

own = ROUTES.routes.select { |route| File.exist?("#{root}/app/controllers/#{route.defaults[:controller]}_controller.rb") }
titles = own.flat_map do |route|
  path = route.path.spec.to_s.gsub(/\([^()]*(?:\([^()]*\))?\)/, "").gsub(/[:*]\w+/, "{}")
  (route.verb.empty? ? ["ANY"] : route.verb.split("|")).map { |verb| "#{verb} #{path}" }
end
puts JSON.generate(titles.uniq.sort)
