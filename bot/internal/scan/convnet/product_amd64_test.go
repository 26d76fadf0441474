package convnet

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sys/cpu"
)

func TestTheAssemblyAgreesWithPlainGo(t *testing.T) {
	defer func(usual tileFunc) { addTile = usual }(addTile)
	addTile = addTilePlain
	_, _, want := smallNet()
	for name, c := range map[string]struct {
		tile      tileFunc
		supported bool
	}{"AVX2": {addTileAVX2, cpu.X86.HasAVX2 && cpu.X86.HasFMA}, "AVX-512": {addTileAVX512, cpu.X86.HasAVX512F}} {
		t.Run(name, func(t *testing.T) {
			if !c.supported {
				t.Skip("this processor lacks it")
			}
			addTile = c.tile
			_, _, got := smallNet()
			if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
