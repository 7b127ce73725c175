// Prints, as the CompilerReport of ../benchmark.ts, what go/types makes of each call in the module in a folder.
// Test files, and files whose build constraints do not hold, are left out.
package main

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type definition struct {
	place
	Name  string `json:"name"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

type call struct {
	From place  `json:"from"`
	To   any    `json:"to"`
	Name string `json:"name"`
	Line int    `json:"line"`
	Span [2]int `json:"span"`
}

type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	DepOnly                 bool
}

// A module imports its own packages as checked from source, and all others from the compiler's export data.
type module struct {
	root     string
	fileSet  *token.FileSet
	checked  map[string]*types.Package
	compiled types.Importer
	info     *types.Info
	bodies   map[types.Object]place

	Files     []string     `json:"files"`
	Functions []definition `json:"functions"`
	Calls     []call       `json:"calls"`
}

func (m *module) Import(path string) (*types.Package, error) {
	if own, ok := m.checked[path]; ok {
		return own, nil
	}
	return m.compiled.Import(path)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The packages come after those that they import.
func listPackages(root string) (packages []listedPackage) {
	list := exec.Command("go", "list", "-mod=mod", "-deps", "-export", "-json", "./...")
	list.Dir, list.Stderr = root, os.Stderr
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH=amd64", "GOWORK=off")
	for decoder := json.NewDecoder(bytes.NewReader(must(list.Output()))); decoder.More(); {
		var next listedPackage
		must(0, decoder.Decode(&next))
		packages = append(packages, next)
	}
	return packages
}

// It ignores //line directives, as an editor does.
func (m *module) placeOf(position token.Pos) place {
	at := m.fileSet.PositionFor(position, false)
	return place{filepath.ToSlash(must(filepath.Rel(m.root, at.Filename))), at.Line}
}

func (m *module) check(listed listedPackage) (files []*ast.File) {
	for _, name := range listed.GoFiles {
		file := must(parser.ParseFile(m.fileSet, filepath.Join(listed.Dir, name), nil, 0))
		files = append(files, file)
		m.Files = append(m.Files, m.placeOf(file.Pos()).File)
	}
	config := types.Config{Importer: m}
	m.checked[listed.ImportPath] = must(config.Check(listed.ImportPath, m.fileSet, files, m.info))
	return files
}

// A function literal counts as part of the declared function around it, or else of the file.
func (m *module) readDeclarations(file *ast.File) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
			at, start, end := m.placeOf(function.Name.Pos()), m.placeOf(function.Pos()), m.placeOf(function.End())
			m.bodies[m.info.Defs[function.Name]] = at
			m.Functions = append(m.Functions, definition{at, function.Name.Name, start.Line, end.Line})
		}
	}
}

func (m *module) readCalls(file *ast.File) {
	for _, declaration := range file.Decls {
		from := place{m.placeOf(file.Pos()).File, 0}
		if function, ok := declaration.(*ast.FuncDecl); ok {
			from = m.placeOf(function.Name.Pos())
		}
		ast.Inspect(declaration, func(node ast.Node) bool {
			if expression, ok := node.(*ast.CallExpr); ok {
				span := [2]int{m.placeOf(expression.Pos()).Line, m.placeOf(expression.End()).Line}
				site := call{from, "unjudged", "", m.placeOf(expression.Lparen).Line, span}
				if name := calleeName(expression.Fun); name != nil {
					site.To, site.Name, site.Line = m.target(name), name.Name, m.placeOf(name.Pos()).Line
				}
				m.Calls = append(m.Calls, site)
			}
			return true
		})
	}
}

func calleeName(callee ast.Expr) *ast.Ident {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexExpr:
		return calleeName(callee.X)
	case *ast.IndexListExpr:
		return calleeName(callee.X)
	}
	return nil
}

// Calls of function values and of interface methods are not judged. A conversion calls nothing of the module.
func (m *module) target(name *ast.Ident) any {
	switch object := m.info.Uses[name].(type) {
	case *types.Builtin, *types.TypeName:
		return "outside"
	case *types.Func:
		if at, ok := m.bodies[object.Origin()]; ok {
			return at
		}
		if receiver := object.Signature().Recv(); receiver == nil || !types.IsInterface(receiver.Type()) {
			return "outside"
		}
	}
	return "unjudged"
}

func main() {
	m := &module{
		root:    must(filepath.EvalSymlinks(os.Args[1])),
		fileSet: token.NewFileSet(),
		checked: map[string]*types.Package{},
		info:    &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		bodies:  map[types.Object]place{},
	}
	exports := map[string]string{}
	m.compiled = importer.ForCompiler(m.fileSet, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	var files []*ast.File
	for _, listed := range listPackages(m.root) {
		exports[listed.ImportPath] = listed.Export
		if !listed.DepOnly {
			files = append(files, m.check(listed)...)
		}
	}
	for _, file := range files {
		m.readDeclarations(file)
	}
	for _, file := range files {
		m.readCalls(file)
	}
	must(0, json.NewEncoder(os.Stdout).Encode(m))
}
