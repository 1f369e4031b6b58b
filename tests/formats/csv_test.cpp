#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

ReadResult read_table(const std::string& text) {
  return read_bytes(text_bytes(text), with_side(2));
}

}  // namespace

TEST_CASE("a table gives the same however it was saved") {
  const std::string text =
      GENERATE("label,pixel0,pixel1,pixel2,pixel3\n7,0,51,102,255\n3,255,0,0,51\n",
               "7,0,51,102,255\n3,255,0,0,51", "p0,p1,p2,p3,Label\n0,51,102,255,7\n255,0,0,51,3\n",
               "p0,p1,p2,p3,kind\n0,51,102,255,7\n255,0,0,51,3\n",
               "\xEF\xBB\xBFlabel;a;b;c;d\r\n7;0;51;102;255\r\n\r\n;;;;\r\n3;255;0;0;51\r\n",
               "label\ta\tb\tc\td\r7\t0\t51\t102\t255\r3\t255\t0\t0\t51\r",
               "My digits,,,,\n\nlabel,a,b,c,d,\n7,0,51,102,255,\n3,255,0,0,51,\n",
               "\"\",\"label\",\"a\",\"b\",\"c\",\"d\"\n\"1\",\"7\",0, 51,102 "
               ",255\n\"2\",\"3\",255,0,0,51\n",
               "label,pixel2,pixel0,pixel3,pixel1\n7,102,0,255,51\n3,0,255,51,0\n",
               "label,pixel1,pixel2,pixel3,pixel4,notes\n7,0,51,102,255,\n3,255,0,0,51,odd\n",
               "label,a,b,c,d\n,px,px,px,px\n7,0,51,102,255\n3,255,0,0,51\n",
               "label,a,b,c,d\n7,0,51,102,255\n3,255,0,0,51\nTotal,255,51,102,306\n",
               "```csv\nlabel,a,b,c,d\n7,000,051,102,255\n3,255,0,0,51\n```\n",
               "7;0;0,2;0,4;1\n3;1;0;0;0,2\n",
               "# saved by NumPy\n7.0e+00 0.0e+00 2.0e-01 4.0e-01 1.0e+00\n3.0 1 0 0 .2\n",
               "label,a,b,c,d\n7,0,51,102,255\nlabel,a,b,c,d\n3,255,0,0,51\n");
  INFO(text);
  const ReadResult result = read_table(text);
  CHECK(pixels_of(result) == Bytes{0, 51, 102, 255, 255, 0, 0, 51});
  CHECK(labels_of(result.data) == Texts{"7", "3"});
}

TEST_CASE("plain rows give what quoted ones do") {
  const Bytes pixels = random_bytes(4 * 300);
  std::string plain = "a,b,c,d\n";
  std::string quoted = plain;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const char* end = i % 4 == 3 ? "\r\n" : ",";
    plain += std::to_string(pixels[i]) + end;
    quoted += '"' + std::to_string(pixels[i]) + ".0\"" + end;
  }
  CHECK(pixels_of(read_table(plain)) == pixels);
  CHECK(pixels_of(read_table(quoted)) == pixels);
}

TEST_CASE("labels may be words, or absent") {
  CHECK(labels_of(read_table("1,2,3,4,cat\n1,2,3,4,\"a \"\"b\"\", c\"\n").data) ==
        Texts{"cat", "a \"b\", c"});
  CHECK(labels_of(read_table("a,b,c,d\n1,2,3,4\n").data).empty());
  CHECK(labels_of(read_table("label,a,b,c,d\n,1,2,3,4\n,1,2,3,4\n").data).empty());
  CHECK(labels_of(read_table("label,a,b,c,d\nsum,1,2,3,4\nsum,1,2,3,4\n").data).size() == 2);
  CHECK(pixels_of(read_table(",a,b,c,d\n0,1,2,3,99\nTotal,1,2,3,99\n")) == Bytes{1, 2, 3, 99});
  CHECK(pixels_of(read_table("11,22\n33,44\n")) == Bytes{11, 22, 33, 44});
}

TEST_CASE("a bad table gets the line and the cause") {
  const auto read = [](const std::string& rows) { return read_table("label,a,b,c,d\n" + rows); };
  CHECK_FAILS(read("7,1,2,3,4\r\n\r\n3,1,2,3\r\n"), "line 4: expected 5 values, found 4");
  CHECK_FAILS(read("7,1,2,3,4\n3,1,x,3,4\n"), "line 3: column 3 is \"x\"");
  CHECK_FAILS(read("7,1,2,3,4\n3,1,nan,3,4\n"), "line 3: column 3 is \"nan\"");
  CHECK_FAILS(read("7,1,2,3,4\n,1,2,3,4\n"), "line 3: the label is missing");
  CHECK_FAILS(read(",1,2,3,4\n7,1,2,3,4\n"), "line 2: the label is missing");
  CHECK_FAILS(read("7,1,2,3,4\n#N/A,1,2,3,4\n"), "line 3: the label is the spreadsheet error");
  CHECK_FAILS(read("7,1,2,3,4\n3,1,2:,3,4\n"), "line 3: column 3 is \"2:\"");
  CHECK_FAILS(read("7,1,2,3,4\n\"3,1,2,3,4\n"), "never closed");
  CHECK_FAILS(read("un,1,2,3,4\nz\xE9ro,1,2,3,4\n"), "save the file as CSV UTF-8");
  CHECK_FAILS(read("7,1,2,3,256\n"), "from 1 to 256");
  CHECK_FAILS(read(""), "no rows");
  CHECK_FAILS(read("label,a,b,c,d\nlabel,a,b,c,d\n"), "no rows");
  CHECK_FAILS(read_table("label,a,b\n7,1,2\n"), "2 values are not a square");
  CHECK_FAILS(read_table("0,9,2,3,7\n1,9,2,3,3\n"), "--label-column first or --label-column last");
}

TEST_CASE("a labels file is a list, or a table with a label column") {
  const Bytes images = npy_bytes(Bytes(2), {2, 1, 1, 1});
  const auto read = [&](const char* text) {
    return labels_of(read_bytes(images, {}, text_bytes(text)).data);
  };
  CHECK(read("ankle boot\r\nbag\r\n") == Texts{"ankle boot", "bag"});
  CHECK(read("ImageId,Label\n1,7\n2,3\n") == Texts{"7", "3"});
  CHECK(read("sep=;\nMy labels;\n\nid;label\n1;7\n2;3\n") == Texts{"7", "3"});
  CHECK(read("n\ny\n") == Texts{"n", "y"});
  CHECK_FAILS(read("1,7\n2,3\n"), "one label a line");
  CHECK_FAILS(read("id,letter\n1,y\n2,x\n3,z\n"), "line 1: expected one label a line");
  CHECK_FAILS(read("filename,label\nb.png,7\na.png,3\n"), "by position");
}

TEST_CASE("users' text stays text in a table") {
  CHECK(csv_text("=1+1") == "'=1+1");
  CHECK(csv_text("@a,\"b\"") == "\"'@a,\"\"b\"\"\"");
  CHECK(csv_text("-1") == "-1");
  CHECK(csv_text("-1+1") == "'-1+1");
  CHECK(csv_row(Texts{csv_text("cat"), csv_number(NAN), csv_number(0.125)}) == "cat,,0.125\n");
}
