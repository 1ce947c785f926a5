//! matrix_files
