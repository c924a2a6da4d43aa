"""How workers allocate memory."""

# Decoding a bzip2 block jumps at random through a table of 3.6 MB, which glibc would map afresh for each
# block, in small pages. These keep it on the heap, in huge pages. Other C libraries ignore the variable.
WORKER_ALLOCATOR = {
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"
    f":glibc.malloc.mmap_threshold={32 << 20}:glibc.malloc.trim_threshold={64 << 20}"
}
