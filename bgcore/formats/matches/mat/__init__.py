"""The .mat and .txt files of most programs and servers."""
