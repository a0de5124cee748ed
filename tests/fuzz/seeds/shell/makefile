all: b
	rm -r $(A)
A = c
b:
	make all; npm run x
