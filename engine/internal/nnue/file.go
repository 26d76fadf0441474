package nnue

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sync"
)

var (
	//go:embed network.bin
	strongestFile []byte
	//go:embed levels.bin
	frozenFile []byte

	strongest, frozen carried
)

// Default returns the strongest network that the program carries.
var Default = func() *Network { return strongest.load(strongestFile) }

// Frozen returns the network of the lower levels. It is never trained again,
// so that they stay the same opponents from release to release.
func Frozen() *Network { return frozen.load(frozenFile) }

// A carried network is decoded when first needed. [sync.OnceValue] would keep
// tests from building this package without the race detector; see .ci/run.
type carried struct {
	sync.Mutex
	network *Network
}

func (c *carried) load(file []byte) *Network {
	c.Lock()
	defer c.Unlock()
	if c.network == nil {
		var err error
		if c.network, err = decode(file); err != nil {
			panic("nnue: " + err.Error())
		}
	}
	return c.network
}

// shape starts a file, and the weights follow, all little-endian. A file may
// have fewer units or facts than a Network. It then fills the first of each,
// and scores as it always did, so a network can be trained on
// after either has grown. The policy and the volatilities, if there are any, come last.
type shape struct{ Width, FactWidth, Facts uint16 }

// runs returns the weights that a file of some shape holds, in its order.
func (n *Network) runs(s shape) (runs [][]int16) {
	for i := range n.Rows {
		runs = append(runs, n.Rows[i][:s.Width])
	}
	for i := range 2 * int(s.Facts) {
		runs = append(runs, n.FactRows[i][:s.FactWidth])
	}
	runs = append(runs, n.Bias[:s.Width])
	for i := range n.Output {
		runs = append(runs, n.Output[i][0][:s.Width], n.Output[i][1][:s.Width])
	}
	return append(runs, n.OutputBias[:], n.Linear[:])
}

// Load reads a network from a file.
func Load(path string) (*Network, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	n, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a network: %w", path, err)
	}
	return n, nil
}

func decode(data []byte) (*Network, error) {
	var s shape
	at, err := binary.Decode(data, binary.LittleEndian, &s)
	if err != nil || s.Width > Width || s.FactWidth > FactWidth || s.Facts > Facts {
		return nil, errors.New("it does not start with a shape that fits")
	}
	n := new(Network)
	for _, run := range n.runs(s) {
		size, err := binary.Decode(data[at:], binary.LittleEndian, run)
		if err != nil {
			return nil, errors.New("it is too short")
		}
		at += size
	}
	if at == len(data) {
		return n, nil
	}
	n.Policy = new(Policy)
	if end := at + binary.Size(n.Policy); end < len(data) {
		if size, err := binary.Decode(data[end:], binary.LittleEndian, n.Volatilities[:]); err == nil {
			data = data[:len(data)-size]
		}
	}
	if len(data)-at != binary.Size(n.Policy) {
		return nil, errors.New("what follows the weights is not a policy")
	}
	for _, rows := range [...][]policyRow{n.Policy.Inputs[:], n.Policy.Outputs[:]} {
		for i := range rows {
			for unit, weight := range data[at : at+PolicyWidth] {
				rows[i][unit] = int8(weight)
			}
			at += PolicyWidth
		}
	}
	return n, nil
}

// Save writes the network to a file.
func (n *Network) Save(path string) error {
	s := shape{Width, FactWidth, Facts}
	data, err := binary.Append(nil, binary.LittleEndian, s)
	for _, run := range n.runs(s) {
		if err == nil {
			data, err = binary.Append(data, binary.LittleEndian, run)
		}
	}
	if err == nil && n.Policy != nil {
		data, err = binary.Append(data, binary.LittleEndian, n.Policy)
	}
	if err == nil && n.Policy != nil {
		data, err = binary.Append(data, binary.LittleEndian, n.Volatilities[:])
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
