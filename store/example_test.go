package store_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"xiangqibot/store"
)

func Example() {
	folder, err := os.MkdirTemp("", "xiangqi")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)

	ctx := context.Background()
	db, err := store.Open(ctx, filepath.Join(folder, "xiangqi.db"))
	if err != nil {
		panic(err)
	}
	defer db.Close()

	err = db.Write(ctx, func(tx *store.Tx) error {
		return tx.Save(&store.Member{Platform: "telegram", OutsideID: "42", Name: "小明"})
	})
	if err != nil {
		panic(err)
	}
	err = db.Read(ctx, func(tx *store.Tx) error {
		member, err := tx.FindMember("telegram", "42")
		fmt.Println(member.ID, member.Name)
		return err
	})
	if err != nil {
		panic(err)
	}
	// Output: 1 小明
}
