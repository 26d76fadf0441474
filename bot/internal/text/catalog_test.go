package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// The folders whose source words phrases, or holds the constants that ids are built from.
const (
	botFolder    = "../.."
	engineFolder = "../../../engine"
	storeFolder  = "../../../store"
)

// own holds the source of each feature's phrases, by its folder.
var own = map[string]string{}

// The features cannot be imported from here, so their phrases are read from their folders.
func init() {
	paths, _ := filepath.Glob(botFolder + "/internal/feature/*/phrases.toml")
	for _, path := range append(paths, filepath.Join(botFolder, "internal/web/phrases.toml")) {
		source, err := os.ReadFile(path)
		if err != nil {
			panic(err)
		}
		own[filepath.Dir(path)] = string(source)
		Register(string(source))
	}
}

func phrases(t *testing.T) catalog {
	all, err := readCatalog()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

func placeholders(wording string) []string {
	names := map[string]bool{}
	for _, match := range placeholder.FindAllStringSubmatch(wording, -1) {
		names[match[1]] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// inspect visits every node of the program's source in some folders, tests left out.
func inspect(t *testing.T, visit func(path string, node ast.Node), folders ...string) {
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err == nil {
				for node := range ast.Preorder(file) {
					visit(path, node)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func literal(node ast.Node) (string, bool) {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		value, err := strconv.Unquote(lit.Value)
		return value, err == nil
	}
	return "", false
}

func TestEveryPhraseHasEveryLanguageWithTheSamePlaceholders(t *testing.T) {
	for id, wordings := range phrases(t) {
		want := placeholders(wordings["en"])
		for _, spoken := range Languages {
			if got := placeholders(wordings[string(spoken)]); wordings[string(spoken)] == "" || !slices.Equal(got, want) {
				t.Errorf("%s in %s is %q, and in English has %v", id, spoken, wordings[string(spoken)], want)
			}
			if (Printer{spoken}).Say(id) == id && wordings[string(spoken)] != id {
				t.Errorf("%s cannot be said in %s", id, spoken)
			}
			delete(wordings, string(spoken))
		}
		if one, ok := wordings["en"+singular]; ok {
			got := slices.DeleteFunc(placeholders(one), func(name string) bool { return name == "Count" })
			if !slices.Equal(slices.Sorted(slices.Values(append(got, "Count"))), want) {
				t.Errorf("%s has %v in the singular, and %v in the plural", id, got, want)
			}
			delete(wordings, "en"+singular)
		}
		if len(wordings) > 0 {
			t.Errorf("%s has wordings in no language: %v", id, wordings)
		}
	}
}

func TestEachChineseWordingKeepsToItsScript(t *testing.T) {
	const (
		simplified  = "对电脑级红车马将军胜负这请认输选择设语计时开关错误没过还进后给显导谱题个们为让续现问单盘图复"
		traditional = "對電腦級紅車馬將軍勝負這請認輸選擇設語計時開關錯誤沒過還進後給顯導譜題個們為讓續現問單盤圖復"
	)
	for id, wordings := range phrases(t) {
		hans, hant := wordings["zh-Hans"], wordings["zh-Hant"]
		// A language is named in its own script everywhere.
		if hans != wordings["en"] && (strings.ContainsAny(hans, traditional+"「」") || strings.ContainsAny(hant, simplified+"“”")) {
			t.Errorf("%s mixes scripts: %q, %q", id, hans, hant)
		}
	}
}

// wordedPhrase returns the id in a call that words a phrase, where it is written out.
func wordedPhrase(call *ast.CallExpr) (string, bool) {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) == 0 {
		return "", false
	}
	from, _ := function.X.(*ast.Ident)
	if name := function.Sel.Name; name != "Say" && (name != "Note" || from.String() == "view") && (from.String() != "text" || !slices.Contains([]string{"New", "Refuse", "Everywhere"}, name)) {
		return "", false
	}
	return literal(call.Args[0])
}

func TestEveryPhraseInTheSourceExistsAndIsGivenItsValues(t *testing.T) {
	all, calls := phrases(t), 0
	inspect(t, func(path string, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		id, ok := wordedPhrase(call)
		if !ok {
			return
		}
		calls++
		for folder, source := range own {
			if filepath.Dir(path) != folder && strings.Contains(source, "["+id+"]\n") {
				t.Errorf("%s: %s belongs to %s", path, id, folder)
			}
		}
		var given []string
		for i := 1; i+1 < len(call.Args); i += 2 {
			name, _ := literal(call.Args[i])
			given = append(given, name)
		}
		slices.Sort(given)
		if want := placeholders(all[id]["en"]); all[id] == nil {
			t.Errorf("%s: there is no phrase %s", path, id)
		} else if !call.Ellipsis.IsValid() && !slices.Equal(given, want) {
			t.Errorf("%s: %s is given %v, and takes %v", path, id, given, want)
		}
	}, botFolder)
	if calls == 0 {
		t.Error("found no phrase in the source")
	}
}

// Each pattern matches the "folder type name" of the constants whose values follow a prefix.
var families = map[string]string{
	`^game Refusal `:                          "",
	`^engine Reason `:                         "illegal-",
	`^engine FENFault `:                       "fen-",
	`^engine Problem (Unreadable|Ambiguous)$`: "record-",
	`^engine Handicap `:                       "handicap-",
	`^engine Verdict `:                        "reason-",
	`^game State (Over|Cancelled)$`:           "call-",
	`^chat Permission `:                       "permission-",
	`^chat Language `:                         "value-",
	`^view Margin `:                           "advantage-",
	`^game  notice`:                           "notice-",
	`^game  \w+Offer$`:                        "button-accept-",
	`^game  (Resigned|Agreed|OutOfTime|Abandoned|Voided|Stopped|Adjudicated)$`: "reason-",
	`^game  (Declined|Withdrawn|Lapsed|Abandoned|Voided)$`:                     "cancelled-",
}

func TestEveryConstantThatNamesAPhraseHasOne(t *testing.T) {
	constants := map[string]string{}
	inspect(t, func(path string, node ast.Node) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			var kind string
			if named, ok := spec.Type.(*ast.Ident); ok {
				kind = named.Name
			}
			if value, ok := literal(spec.Values[0]); ok {
				folder, _ := filepath.Abs(filepath.Dir(path))
				constants[filepath.Base(folder)+" "+kind+" "+spec.Names[0].Name] = value
			}
		}
	}, botFolder, engineFolder, storeFolder)
	delete(constants, "engine Verdict Ongoing")

	all := phrases(t)
	for pattern, prefix := range families {
		members, family := 0, regexp.MustCompile(pattern)
		for name, value := range constants {
			if !family.MatchString(name) {
				continue
			}
			if members++; all[prefix+value] == nil {
				t.Errorf("%s has no phrase %s", name, prefix+value)
			}
		}
		if members == 0 {
			t.Errorf("no constant matches %s", pattern)
		}
	}
}

func TestNoPhraseIsUnused(t *testing.T) {
	all, written := phrases(t), map[string]bool{}
	inspect(t, func(_ string, node ast.Node) {
		if value, ok := literal(node); ok {
			written[value] = true
		}
	}, botFolder, engineFolder, storeFolder)
	// An id is written out, or joined from a prefix or an option's name and a word or a number.
	used := func(id string) bool {
		for i, r := range id {
			head, tail := id[:i], id[i+1:]
			isPrefix := r == '-' && (written[head+"-"] || all["option-"+head] != nil)
			if isPrefix && (written[tail] || strings.TrimFunc(tail, unicode.IsDigit) == "") {
				return true
			}
		}
		// Package view's tests hold the names of openings to the engine's list.
		return written[id] || strings.HasPrefix(id, partPrefix) || strings.HasPrefix(id, linkPrefix)
	}
	for id := range all {
		if !used(id) {
			t.Errorf("nothing says %s", id)
		}
	}
}
