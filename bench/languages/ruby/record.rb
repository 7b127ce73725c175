# Loaded before the tests. Writes a Recording of the listed files into the folder RECORD_INTO.
require "coverage"
require "json"
require "set"

module CallRecorder
  ROOT = ENV.fetch("RECORD_ROOT")
  FILES = File.readlines(ENV.fetch("RECORD_FILES"), chomp: true).to_h { |file| [File.join(ROOT, file), file] }
  TARGET = File.join(ENV.fetch("RECORD_INTO"), "#{Process.pid}.json")
  PID = Process.pid
  CALLS = Set.new

  def self.list(node, file, found, constructors = [])
    return unless node.is_a?(RubyVM::AbstractSyntaxTree::Node)

    place = { file: file, line: node.first_lineno }
    extent = { **place, start: node.first_lineno, end: node.last_lineno }
    case node.type
    when :DEFN, :DEFS
      found[:functions] << { **extent, name: node.children[-2] }
      constructors << place if node.children[-2] == :initialize
    when :CLASS
      found[:classes] << { **extent, name: node.children[0].children.last, constructors: constructors = [] }
    end
    node.children.each { |child| list(child, file, found, constructors) }
  end

  def self.write
    found = { functions: [], classes: [] }
    FILES.each do |path, file|
      list(RubyVM::AbstractSyntaxTree.parse_file(path), file, found)
    rescue SyntaxError
      next # A generator's template.
    end
    calls = CALLS.map { |file, line, to, start, name| { at: { file: file, line: line }, to: { file: to, line: start }, name: name } }
    executed = Coverage.peek_result.slice(*FILES.keys).to_h { |path, seen| [FILES[path], seen[:oneshot_lines]] }
    File.write(TARGET, JSON.generate({ **found, calls: calls, executed: executed }))
  end

  TRACE = TracePoint.new(:call) do |event|
    callee = FILES[event.path] or next
    # A method written in C, such as `new` or `each`, has the place of the Ruby code that called it.
    site = caller_locations(2, 1)&.first
    file = site && FILES[site.path] or next
    CALLS << [file, site.lineno, callee, event.lineno, event.callee_id]
  end

  Coverage.start(oneshot_lines: true)
  TRACE.enable
  # The first to be registered runs last, after the hook in which a runner runs its tests.
  at_exit do
    TRACE.disable
    write if Process.pid == PID
  end
end
